/* How scripts say what is particular to `list`. */
#include "script.h"

/* clang-format off */
static const lf_phrase phrases[] = {
    {"arguments", "$it"},
    {"of_list", "$?options~subclass{Subclass($it)}{$it}"},
    /* Both forms have no spare capacity, as after PyList_New. */
    {"fresh_list", "$?many_fresh{[$comprehension].copy()}{[$*few_fresh{$?it=$watched_n{watched}"
                   "{Item($it)}$?more{, }}]}"},
    {"api", "ctypes.pythonapi.PyList_$it"},
    {"api_list", "ctypes.py_object($?misuse=null_item{$list}{object()})"},
    {"api_item", "$?misuse=null_item{None}{ctypes.py_object($item)}"},
    /* The call comes down to a PyList_New that fails, which only ctypes can make. */
    {"lacks_slots", "$absurd_size$?fills_slots{$?makes_list{$!succeeded{$fault}}}"},
    {"before_new", "$?lacks_slots{gc.collect()  # leaves no header to recycle, "
                   "as at the start of a program}"},
    {"fields", "size, items, allocated = (ctypes.c_ssize_t * 3).from_address($it + "
               "object.__basicsize__)"},
    {"view", "$fields{id($claimed_list)}"},
    {"claim_shape", "$view\n$check{0 <= size <= allocated and (items or not allocated)"
                    "$?sorting{ or (size, items, allocated) == (0, 0, -1)}}"},
    {"claim_length", "$view\n$check{len($claimed_list) == size}"},
    {"claim_capacity", "$view\n$check{allocated $relation $expected}"},
    {"claim_buffer", "$view\n$claimed_list.extend([None] * (allocated - size))\n"
                     "$claimed_list.clear()  # the debug allocator now notices a write past the "
                     "end"},
    /* Python never sees a list with blank slots, so make another as C would. */
    {"claim_blank", "$api{New}.restype = ctypes.c_void_p\n"
                    "blank = $api{New}(ctypes.c_ssize_t($fresh))\n"
                    "$fields{blank}\n$check{not any((ctypes.c_void_p * "
                    "size).from_address(items))}"},
    {0},
};

/* NOLINTBEGIN(bugprone-suspicious-missing-comma): long lines are split */
const type_spelling tested_spelling = {"", "list", phrases, .lines = {
    /* Only the C API can be given a non-list or NULL, which to ctypes is None. */
    [LF_OP_APPEND] = "$?misuse{$api{Append}($api_list, $api_item)}{$list.append($item)}",
    [LF_OP_NEW] = "$?lacks_slots{new_list($size)}{$target = $of_list{$fresh_list}}",
    [LF_OP_RESIZE] = "$?lacks_slots{new_list($size - len($list))}{$?fresh=0{del $list[$size:]}"
                     "{$list[len($list):] = $fresh_list}}",
    [LF_OP_INSERT] = "$?misuse{$api{Insert}($api_list, ctypes.c_ssize_t($index), $api_item)}"
                     "{$list.insert($number{$index}, $item)}",
    [LF_OP_REVERSE] = "$?misuse{$api{Reverse}($?misuse=null_list{None}{$api_list})}"
                      "{$list.reverse()}",
}};
/* NOLINTEND(bugprone-suspicious-missing-comma) */
/* clang-format on */

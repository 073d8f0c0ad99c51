#!/usr/bin/env bash
# The example adapters, arrays with other rules, and adapters that break the header's rules.
# shellcheck source=tests/lib.sh
. tests/lib.sh

# The known findings are named as the default sanitizers see them.
unset MAKEFLAGS MFLAGS BITS CC ENGINE SAN SUBJECT

# campaign STATUS EXECUTABLE ARGUMENT...
campaign() {
    rm -rf "$work/out"
    expect "$1" "$2" run --runs "${RUNS:-400}" --seed "${SEED:-1}" --jobs 1 --out "$work/out" "${@:3}"
}

example() {
    local target corpus=()
    target=$(make -s target SUBJECT="$1" | tail -n 1)
    [ ! -d "corpus/$1" ] || corpus=(--corpus "corpus/$1")
    campaign 0 "$target" "${corpus[@]}"
    printed "^$1: [1-9][0-9]* programs"
}

example utarray
printed '^known finding: heap-use-after-free in append_own'
example glib
example jansson
printed '^known finding: contents in copy'
example json-c
printed ' fail +[1-9]'
printed '^skipped as not supported: [1-9][0-9]* of [0-9]+ erase_range'
example garray
read -ra glib < <(pkg-config --cflags --libs glib-2.0)
agrees "$(make -s target SUBJECT=garray | tail -n 1)" garray clang-22 tests/fixtures/libraries/garray.c "${glib[@]}"
example gqueue
example gstring
for subject in garray gqueue gstring; do
    [ "$(wc -l <fuzz/subjects/$subject/adapter.c)" -lt 60 ] || fail "the $subject adapter has grown long"
done

expect 0 make -s install PREFIX="$work/prefix"
read -ra flags < <(PKG_CONFIG_PATH="$work/prefix/lib/pkgconfig" pkg-config --cflags --libs listfuzz)

# array STATUS FIELDS DEFINITION...: see tests/adapters/array.c.
array() {
    expect 0 clang-22 tests/adapters/array.c "-DFIELDS=$2" "${@:3}" "${flags[@]}" -O0 \
        -Wno-initializer-overrides -o "$work/array"
    campaign "$1" "$work/array"
}

counted='.elements.counted = true'
array 0 "$counted, .elements.size = 1" -DRANGE=LF_IGNORED
array 0 "$counted, .elements.ownership = LF_TAKES, .negatives = LF_FROM_END" -DRANGE=LF_CLAMPED
array 0 "$counted, .elements.ownership = LF_TAKES_ON_SUCCESS, .negatives = LF_AS_UNSIGNED" \
    -DRANGE=LF_REFUSED
array 0 "$counted, DEEP, .elements.release = drop"
array 0 "$counted, DEEP" -DRANGE=LF_REFUSED
array 0 "DEEP, .elements.ownership = LF_TAKES"
array 0 '.view = view_copy, .fill = fill'
array 0 '.prebuilt = true' -DINLINE_BYTES=40 -DSPARE_HEADERS=50
printed ' fail +[1-9]'
array 0 '.survives_no_memory = false' -DPOOLED
array 2 '' -DPOOLED
printed '.survives_no_memory. needs the list.s allocations to reach the harness'

# The same checks do fail on an array of values that is wrong.
array 1 "$counted, .clear = clear_without_hook"
printed '^new finding: owner.* in clear'
array 1 '.elements.size = 64, .append = append_with_last_byte_wrong'
printed '^new finding: contents in'
array 1 '.prepend = append'
printed '^new finding: contents in prepend'
array 1 '.rotate = reserve'
printed '^new finding: contents in rotate'
array 1 '.rules = (const lf_rule[]){{"insert_many", .accepts_own_storage = true}, {0}}'
printed '^new finding: .* in insert_many_own'
array 1 '.create = create_with_no_buffer, .create_sized = create_sized'
printed '^new finding: buffer-size in'

# mistake FIELDS MESSAGE
mistake() {
    array 2 "$1"
    printed "$2"
}

mistake '.append = NULL' '.append. is missing'
mistake '.elements.make = make_deep' '.elements.make. needs .elements.size.'
mistake '.rules = (const lf_rule[]){{"push"}, {0}}' '.push., which is not an op'
mistake 'DEEP, .elements.identify = identify_as_first' '.elements.identify. must give the id'
mistake '.options = {"small large", "small"}' 'an option is there twice'
mistake '.elements.uncounted_with = "plain"' '.elements.uncounted_with. is none of .options.'
mistake '.append = decline, .insert = NULL, .insert_many = NULL, .resize = NULL, .prepend = NULL, .own_ops = NULL' \
    'nothing was tested'
mistake '.own_ops = (const lf_own_op[]){{"push list", "append list item", displace}, {0}}' \
    'the op "push list": in its effect, .item. is not an operand'
mistake '.view = view_without_length' '.view. must set .length.'
mistake '.copy = copy_without_result' 'left .made. NULL'
mistake '.destroy = destroy_counting' 'need .elements.counted.'

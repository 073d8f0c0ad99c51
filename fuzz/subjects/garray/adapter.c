/* GLib's GArray, with the two options of its constructor. */
#include <glib.h>
#include <listfuzz.h>
#include <malloc.h>

static void *create(size_t size) {
    return g_array_new(lf_has_option("zero_terminated"), lf_has_option("cleared"), (guint)size);
}
static void destroy(void *list) {
    g_array_unref(list);
}
static void view(void *list, lf_view *view) {
    const GArray *array = list;
    const size_t room = malloc_usable_size(array->data) / view->stride; /* GLib hides its own */
    *view = (lf_view){array->data, view->stride, array->len, (lf_index)room};
}
static int append(void *list, const void *element) {
    return g_array_append_vals(list, element, 1), LF_OK;
}
static int insert_many(void *list, lf_index index, const void *elements, lf_index count) {
    const bool pads = count > 0 && lf_has_option("cleared"); /* with blanks, that is */
    return index > ((GArray *)list)->len && !pads
               ? LF_NOT_SUPPORTED
               : (g_array_insert_vals(list, (guint)index, elements, (guint)count), LF_OK);
}
static int erase_range(void *list, lf_index index, lf_index count) {
    return g_array_remove_range(list, (guint)index, (guint)count), LF_OK;
}
static int swap_remove(void *list, lf_index index) {
    return g_array_remove_index_fast(list, (guint)index), LF_OK;
}
static int resize(void *list, lf_index length) {
    return g_array_set_size(list, (guint)length), LF_OK;
}
static int copy(void *list, void **made) {
    return *made = g_array_copy(list), LF_OK;
}
static int sort(void *list) {
    return g_array_sort(list, lf_order), LF_OK;
}
static const char *terminator(void *list) {
    const GArray *array = list;
    const size_t size = g_array_get_element_size(list);
    for (size_t i = lf_has_option("zero_terminated") ? 0 : size; i < size; i++) {
        if (array->data == NULL || array->data[array->len * size + i] != 0) {
            return "the element after the last is not zero";
        }
    }
    return NULL;
}

/* clang-format off */
const lf_subject listfuzz_subject = {
    .name = "garray", .options = {"zero_terminated", "cleared"}, .stable_sort = true,
    .rules = (const lf_rule[]){{"insert_many", LF_EXTENDS}, {0}},
    .invariants = (const lf_invariant[]){{"terminator", terminator}, {0}},
    .create = create, .destroy = destroy, .append = append, .view = view, .resize = resize,
    .insert_many = insert_many, .erase_range = erase_range, .swap_remove = swap_remove,
    .copy = copy, .sort = sort};

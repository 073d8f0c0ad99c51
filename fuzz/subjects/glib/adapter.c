/* GLib's GPtrArray: it takes over each pointer and calls a destroy hook on it. The pointers are
 * the harness's patterns, which GLib never follows. It aborts when memory runs out. */
#include <glib.h>
#include <listfuzz.h>

/* Most calls report nothing. */
#define RETURN_OK_AFTER(call) return (call), LF_OK
#define POINTER(element) (*(const gpointer *)(element))

static void drop_pointer(gpointer pointer) {
    lf_element_dropped(&pointer);
}
static gpointer copy_pointer(gconstpointer pointer, G_GNUC_UNUSED gpointer context) {
    lf_element_copied(&pointer);
    return GSIZE_TO_POINTER(GPOINTER_TO_SIZE(pointer));
}
static const char *version(void) {
    static char text[40];
    g_snprintf(text, sizeof text, "%u.%u.%u", glib_major_version, glib_minor_version,
               glib_micro_version);
    return text;
}
static void *create(G_GNUC_UNUSED size_t element_size) {
    return g_ptr_array_new_with_free_func(drop_pointer);
}
static void destroy(void *list) {
    g_ptr_array_unref(list);
}
static void view(void *list, lf_view *view) {
    view->items = ((GPtrArray *)list)->pdata;
    view->length = ((GPtrArray *)list)->len;
}
static int append(void *list, const void *element) {
    RETURN_OK_AFTER(g_ptr_array_add(list, POINTER(element)));
}
static int insert(void *list, lf_index index, const void *element) {
    RETURN_OK_AFTER(g_ptr_array_insert(list, (gint)index, POINTER(element)));
}
static int pop_at(void *list, lf_index index, void *out) {
    RETURN_OK_AFTER(*(gpointer *)out = g_ptr_array_steal_index(list, (guint)index));
}
static int erase(void *list, lf_index index) {
    RETURN_OK_AFTER(g_ptr_array_remove_index(list, (guint)index));
}
static int erase_range(void *list, lf_index index, lf_index count) {
    RETURN_OK_AFTER(g_ptr_array_remove_range(list, (guint)index, (guint)count));
}
static int swap_remove(void *list, lf_index index) {
    RETURN_OK_AFTER(g_ptr_array_remove_index_fast(list, (guint)index));
}
static int resize(void *list, lf_index length) {
    RETURN_OK_AFTER(g_ptr_array_set_size(list, (gint)length));
}
static int sort(void *list) {
    RETURN_OK_AFTER(g_ptr_array_sort(list, lf_order));
}
static int copy(void *list, void **made) {
    RETURN_OK_AFTER(*made = g_ptr_array_copy(list, copy_pointer, NULL));
}
static int extend(void *list, void *source) {
    RETURN_OK_AFTER(g_ptr_array_extend(list, source, copy_pointer, NULL));
}
static int move(void *list, void *source) {
    RETURN_OK_AFTER(g_ptr_array_extend_and_steal(list, g_ptr_array_ref(source)));
}
static int remove_first(void *list, const void *element) {
    return g_ptr_array_remove(list, POINTER(element)) ? LF_OK : LF_BAD_VALUE;
}
static int contains(void *list, const void *element, bool *found) {
    RETURN_OK_AFTER(*found = g_ptr_array_find(list, POINTER(element), NULL));
}

const lf_subject listfuzz_subject = {
    .name = "glib",
    .version = version,
    .elements = {.size = sizeof(gpointer), .ownership = LF_TAKES, .counted = true},
    .accepts_own_storage = true,
    .resize_zeroes = true,
    .stable_sort = true,
    .prebuilt = true,
    .create = create,
    .destroy = destroy,
    .append = append,
    .view = view,
    .insert = insert,
    .pop_at = pop_at,
    .erase = erase,
    .erase_range = erase_range,
    .swap_remove = swap_remove,
    .resize = resize,
    .sort = sort,
    .copy = copy,
    .extend = extend,
    .move = move,
    .remove = remove_first,
    .contains = contains,
};

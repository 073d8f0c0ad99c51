/* json-c's array_list, which backs its JSON arrays. It takes over a pointer only on success, and
 * never follows one, so the harness's patterns serve. */
#include <arraylist.h>
#include <json_c_version.h>
#include <listfuzz.h>

#define POINTER(element) (*(void *const *)(element))

static void drop_pointer(void *pointer) {
    lf_element_dropped(&pointer);
}
static void *create(size_t element_size) {
    (void)element_size;
    return array_list_new(drop_pointer);
}
static void destroy(void *list) {
    array_list_free(list);
}
static void view(void *list, lf_view *view) {
    const array_list *array = list;
    view->items = array->array;
    view->length = (lf_index)array->length;
    view->capacity = (lf_index)array->size;
}
static lf_index length(void *list) {
    return (lf_index)array_list_length(list);
}
/* json-c's -1 is LF_FAILED, which fits every error. */
static int append(void *list, const void *element) {
    return array_list_add(list, POINTER(element));
}
static int set(void *list, lf_index index, const void *element) {
    return array_list_put_idx(list, (size_t)index, POINTER(element));
}
static int erase(void *list, lf_index index) {
    return array_list_del_idx(list, (size_t)index, 1);
}
static int erase_range(void *list, lf_index index, lf_index count) {
    /* The model allows an empty range at the very end, where json-c wants a valid index. */
    if (count == 0 && index == length(list)) {
        return LF_NOT_SUPPORTED;
    }
    return array_list_del_idx(list, (size_t)index, (size_t)count);
}
static int trim(void *list) {
    return array_list_shrink(list, 0);
}
static int sort(void *list) {
    array_list_sort(list, lf_order);
    return LF_OK;
}

const lf_subject listfuzz_subject = {
    .name = "json-c",
    .version = json_c_version,
    .elements = {.size = sizeof(void *), .ownership = LF_TAKES_ON_SUCCESS, .counted = true},
    .rules = (const lf_rule[]){{"set", LF_EXTENDS}, {"erase erase_range", LF_REFUSED}, {0}},
    .negatives = LF_AS_UNSIGNED,
    .max_index = PTRDIFF_MAX,
    .survives_no_memory = true,
    .amortised = true,
    .prebuilt = true,
    .create = create,
    .destroy = destroy,
    .append = append,
    .view = view,
    .length = length,
    .set = set,
    .erase = erase,
    .erase_range = erase_range,
    .trim = trim,
    .sort = sort,
};

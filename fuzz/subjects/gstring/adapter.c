/* GLib's GString, as an array of bytes. It may be given a part of itself to insert. */
#include <glib.h>
#include <listfuzz.h>

static void *create(G_GNUC_UNUSED size_t element_size) {
    return g_string_new(NULL);
}
static void destroy(void *list) {
    g_string_free(list, TRUE);
}
static void view(void *list, lf_view *view) {
    const GString *string = list;
    *view = (lf_view){string->str, 1, (lf_index)string->len, (lf_index)string->allocated_len - 1};
}
static int append(void *list, const void *element) {
    return g_string_append_len(list, element, 1), LF_OK;
}
static int insert(void *list, lf_index index, const void *element) {
    return g_string_insert_c(list, index, *(const char *)element), LF_OK;
}
static int insert_many(void *list, lf_index index, const void *elements, lf_index count) {
    return g_string_insert_len(list, index, elements, count), LF_OK;
}
static int erase_range(void *list, lf_index index, lf_index count) {
    return g_string_erase(list, index, count), LF_OK;
}
static int resize(void *list, lf_index length) {
    return g_string_set_size(list, (gsize)length), LF_OK;
}
static int cut_to(void *list, const lf_operands *given) {
    return g_string_truncate(list, (gsize)given->numbers[0]), LF_OK;
}
static int overwrite(void *list, const lf_operands *given) {
    const lf_index *numbers = given->numbers;
    if (numbers[0] > (lf_index)((GString *)list)->len) {
        return LF_NOT_SUPPORTED; /* its rule clamps the count, but the index must be in range */
    }
    return g_string_overwrite_len(list, (gsize)numbers[0], given->elements, numbers[1]), LF_OK;
}
static const char *terminator(void *list) {
    const GString *string = list;
    return string->str[string->len] == '\0' ? NULL : "the byte after the last is not NUL";
}

/* clang-format off */
const lf_subject listfuzz_subject = {
    .name = "gstring", .elements.size = 1, .amortised = true,
    .rules = (const lf_rule[]){{"append insert insert_many", .accepts_own_storage = true},
                               {"overwrite", LF_CLAMPED}, {0}},
    .own_ops = (const lf_own_op[]){
        {"truncate list size", "delete list size", cut_to},
        {"overwrite list index count",
         "erase_range list index count; insert_many list index count", overwrite},
        {0}},
    .invariants = (const lf_invariant[]){{"terminator", terminator}, {0}},
    .create = create, .destroy = destroy, .append = append, .view = view, .insert = insert,
    .insert_many = insert_many, .erase_range = erase_range, .resize = resize};

/* GLib's GQueue, a doubly linked list. Its pointers are the harness's patterns. */
#include <glib.h>
#include <listfuzz.h>

static void *create(G_GNUC_UNUSED size_t element_size) {
    return g_queue_new();
}
static void destroy(void *list) {
    g_queue_free(list);
}
static void view(void *list, lf_view *view) {
    view->length = g_queue_get_length(list);
}
static void walk(void *list) {
    for (const GList *link = g_queue_peek_head_link(list); link != NULL; link = link->next) {
        lf_show_piece(&link->data, 1);
    }
}
static int append(void *list, const void *element) {
    return g_queue_push_tail(list, *(const gpointer *)element), LF_OK;
}
static int prepend(void *list, const void *element) {
    return g_queue_push_head(list, *(const gpointer *)element), LF_OK;
}
static int insert(void *list, lf_index index, const void *element) {
    return g_queue_push_nth(list, *(const gpointer *)element, (gint)index), LF_OK;
}
static int shift(void *list, void *out) {
    return (*(gpointer *)out = g_queue_pop_head(list)) != NULL ? LF_OK : LF_OUT_OF_RANGE;
}
static int pop_at(void *list, lf_index index, void *out) {
    return (*(gpointer *)out = g_queue_pop_nth(list, (guint)index)) ? LF_OK : LF_OUT_OF_RANGE;
}
static int reverse(void *list) {
    return g_queue_reverse(list), LF_OK;
}
static int copy(void *list, void **made) {
    return *made = g_queue_copy(list), LF_OK;
}
static const char *back_links(void *list) {
    const GList *before = NULL;
    for (const GList *link = g_queue_peek_head_link(list); link != NULL; link = link->next) {
        if (link->prev != before) {
            return "a link's `prev` is not the link before it";
        }
        before = link;
    }
    return g_queue_peek_tail_link(list) == before ? NULL : "`tail` is not the last link";
}

/* clang-format off */
const lf_subject listfuzz_subject = {
    .name = "gqueue", .elements.size = sizeof(gpointer),
    .rules = (const lf_rule[]){{"insert", LF_CLAMPED}, {"pop shift", LF_REFUSED}, {0}},
    .invariants = (const lf_invariant[]){{"back-links", back_links}, {0}},
    .create = create, .destroy = destroy, .view = view, .walk = walk, .append = append,
    .prepend = prepend, .insert = insert, .shift = shift, .pop_at = pop_at, .reverse = reverse,
    .copy = copy};

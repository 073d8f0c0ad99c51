/* The adapter for the list core in src/. It asserts the promises that only the core makes. */
#include "audit.h"
#include "listfuzz.h"

#include <assert.h>

static int status_of(lc_status status) {
    static const int statuses[] = {[LC_OK] = LF_OK,
                                   [LC_BAD_CALL] = LF_BAD_CALL,
                                   [LC_NO_MEMORY] = LF_NO_MEMORY,
                                   [LC_INDEX_ERROR] = LF_OUT_OF_RANGE,
                                   [LC_VALUE_ERROR] = LF_BAD_VALUE,
                                   [LC_TYPE_ERROR] = LF_UNORDERABLE,
                                   [LC_MODIFIED] = LF_MODIFIED,
                                   [LC_TOO_DEEP] = LF_TOO_DEEP,
                                   [LC_CALLBACK_ERROR] = LF_CALLBACK_FAILED,
                                   [LC_EXHAUSTED] = LF_EXHAUSTED};
    return status == LC_OK ? LF_OK : statuses[status];
}

static lc_object *object_in(const void *slot) {
    return *(lc_object *const *)slot;
}

static bool is_list(const lc_object *object) {
    return object != NULL && object->ob_type == &lc_list_type;
}

/* ---- Elements ---- */

typedef struct element {
    lc_object object;
    lf_id id;
    int64_t value;
} element;

static_assert(sizeof(element) <= LF_STORAGE_SIZE, "an element fits in its storage");

static const lc_comparison core_comparisons[] = {[LF_EQ] = LC_EQ, [LF_NE] = LC_NE, [LF_LT] = LC_LT,
                                                 [LF_LE] = LC_LE, [LF_GT] = LC_GT, [LF_GE] = LC_GE};
static const lf_comparison harness_comparisons[] = {[LC_EQ] = LF_EQ, [LC_NE] = LF_NE,
                                                    [LC_LT] = LF_LT, [LC_LE] = LF_LE,
                                                    [LC_GT] = LF_GT, [LC_GE] = LF_GE};

static lc_status callback_status(lf_answer answer) {
    return answer == LF_ERROR ? LC_CALLBACK_ERROR : LC_OK;
}

static void destroy_element(lc_object *self) {
    lf_on_destroy(((element *)self)->id);
}

static lc_status compare_element(lc_object *self, lc_object *other, lc_comparison comparison,
                                 lc_answer *result) {
    assert(self != other || comparison != LC_EQ); /* an item matches itself unasked */
    const lf_id other_id = other->ob_type->destroy == destroy_element ? ((element *)other)->id : 0;
    const lf_answer answer =
        lf_on_compare(((element *)self)->id, other_id, harness_comparisons[comparison]);
    *result = answer == LF_NOT_IMPLEMENTED ? LC_NOT_IMPLEMENTED
              : answer == LF_TRUE          ? LC_TRUE
                                           : LC_FALSE;
    return callback_status(answer);
}

static lc_status repr_element(lc_object *self, lc_text *text) {
    if (lf_on_repr(((element *)self)->id) == LF_ERROR) {
        return LC_CALLBACK_ERROR;
    }
    char digits[LF_DECIMAL_SIZE];
    lf_write_decimal(digits, ((element *)self)->value);
    return lc_text_append(text, digits);
}

/* A type for each kind. One has no repr, as a type may. */
#define TYPE(repr_function)                                                                        \
    {.destroy = destroy_element, .compare = compare_element, .repr = (repr_function)}
static const lc_type element_types[LF_KIND_COUNT] = {
    TYPE(repr_element), TYPE(repr_element), TYPE(repr_element), TYPE(repr_element),
    TYPE(repr_element), TYPE(repr_element), TYPE(repr_element), TYPE(NULL)};

static void make(const lf_recipe *recipe, void *out) {
    element *made = recipe->storage;
    *made = (element){{1, &element_types[recipe->kind]}, recipe->id, recipe->value};
    *(lc_object **)out = &made->object;
}

static void retain(const void *slot) {
    lc_retain(object_in(slot));
}

static void release(const void *slot) {
    lc_release(object_in(slot));
}

/* ---- Operands that call back. They live on the stack, so their count never reaches zero. ---- */

typedef struct number {
    lc_object object;
    lc_size value;
} number;

static lc_status convert_number(lc_object *self, lc_size *value) {
    *value = ((number *)self)->value;
    return callback_status(lf_on_index());
}

static lc_bound bound_of(lf_bound bound, number *room) {
    static const lc_type type = {.index = convert_number};
    *room = (number){{1, &type}, bound.value};
    if (!bound.given) {
        return (lc_bound){LC_BOUND_ABSENT, 0, NULL};
    }
    return lf_wants_index_objects() ? (lc_bound){LC_BOUND_OBJECT, 0, &room->object}
                                    : (lc_bound){LC_BOUND_VALUE, bound.value, NULL};
}

static lc_slice slice_with(const lf_slice *slice, number *room) {
    return (lc_slice){bound_of(slice->start, &room[0]), bound_of(slice->stop, &room[1]),
                      bound_of(slice->step, &room[2])};
}

static int after_slice(int status, const number *room) {
    for (int i = 0; i < 3; i++) {
        assert(room[i].object.ob_refcnt == 1);
    }
    return status;
}

typedef struct feeder {
    lc_object object;
    const lc_list *list;
    lc_size hint; /* until the first item is asked for, by when there must be room for it */
} feeder;

static lc_status next_fed(lc_object *self, lc_object **item) {
    feeder *source = (feeder *)self;
    assert(source->hint == 0 ||
           (source->hint > 0 && source->list->allocated - source->list->ob_size >= source->hint));
    source->hint = 0;
    const lf_answer answer = lf_on_next(item);
    return answer == LF_FALSE ? LC_EXHAUSTED : callback_status(answer);
}

static lc_status hint_fed(lc_object *self, lc_size *hint) {
    const lf_answer answer = lf_on_hint(hint);
    ((feeder *)self)->hint = answer == LF_TRUE ? *hint : 0;
    /* A callback that fails may leave anything there. */
    *hint = answer == LF_ERROR ? LC_SIZE_MAX : ((feeder *)self)->hint;
    return callback_status(answer);
}

static const lc_type feeder_type = {.next = next_fed, .length_hint = hint_fed};
static const lc_type hintless_feeder_type = {.next = next_fed};

static lc_status key_of(lc_object *item, void *context, lc_object **key) {
    (void)context;
    return callback_status(lf_on_key(&item, key));
}

/* ---- Lists ---- */

static void start(void) {
    lc_set_allocator(&audited_allocator);
}

/* For the calls that make an object. */
static int hand_over(lc_status status, lc_object *const *object, void **made) {
    assert(status != LC_OK || *object != NULL);
    *made = status == LC_OK ? *object : NULL;
    return status_of(status);
}

static int create_sized(size_t element_size, lf_index length, void **made) {
    (void)element_size;
    lc_object *list;
    return hand_over(lc_list_new(length, &list), &list, made);
}

static void *create(size_t element_size) {
    void *list;
    create_sized(element_size, 0, &list);
    return list;
}

static void destroy(void *list) {
    lc_release(list);
}

static void destroy_list(void *list) {
    audit_memory(list);
    destroy(list);
}

static void view(void *handle, lf_view *out) {
    const lc_list *list = handle;
    out->items = list->ob_item;
    out->length = list->ob_size;
    out->capacity = list->allocated;
}

static lf_index length(void *list) {
    lc_size result;
    return lc_list_length(list, &result) == LC_OK ? result : -1;
}

static int append(void *list, const void *item) {
    return status_of(lc_list_append(list, object_in(item)));
}

static int resize(void *list, lf_index size) {
    return status_of(lc_list_resize(list, size));
}

static int get(void *list, lf_index index, void *out) {
    return status_of(lc_list_get(list, index, out));
}

static int pop_at(void *list, lf_index index, void *out) {
    return status_of(lc_list_pop(list, index, out));
}

static int set(void *list, lf_index index, const void *item) {
    return status_of(lc_list_set(list, index, object_in(item)));
}

static int insert(void *list, lf_index index, const void *item) {
    return status_of(lc_list_insert(list, index, object_in(item)));
}

static int erase(void *list, lf_index index) {
    return status_of(lc_list_erase(list, index));
}

static int clear(void *list) {
    const bool is_being_sorted = is_list(list) && ((lc_list *)list)->allocated == -1;
    const lc_status status = lc_list_clear(list);
    assert(!is_being_sorted || ((lc_list *)list)->allocated == -1);
    return status_of(status);
}

static int reverse(void *list) {
    return status_of(lc_list_reverse(list));
}

static int sort_with(void *list, bool keyed, bool descending) {
    return status_of(
        lc_list_sort(list, (lc_sort_options){keyed ? key_of : NULL, NULL, descending}));
}

static int copy(void *list, void **made) {
    lc_object *result;
    return hand_over(lc_list_copy(list, &result), &result, made);
}

static int extend(void *list, void *source) {
    if (is_list(list) && !is_list(source)) {
        audit_refusals(list, source);
    }
    return status_of(lc_list_extend(list, source));
}

static int drain(void *list, void *source) {
    return status_of(lc_list_extend(list, source));
}

static int concat(void *list, void *source, void **made) {
    lc_object *result;
    return hand_over(lc_list_concat(list, source, &result), &result, made);
}

static int repeat(void *list, lf_index times, void **made) {
    lc_object *result;
    return hand_over(lc_list_repeat(list, times, &result), &result, made);
}

static int multiply(void *list, lf_index times) {
    return status_of(lc_list_repeat_in_place(list, times));
}

static int get_slice(void *list, const lf_slice *slice, void **made) {
    number room[3];
    lc_object *result;
    return after_slice(
        hand_over(lc_list_get_slice(list, slice_with(slice, room), &result), &result, made), room);
}

static int assign(void *list, const lf_slice *slice, void *source) {
    number room[3];
    return after_slice(status_of(lc_list_assign_slice(list, slice_with(slice, room), source)),
                       room);
}

static int delete_slice(void *list, const lf_slice *slice) {
    number room[3];
    return after_slice(status_of(lc_list_delete_slice(list, slice_with(slice, room))), room);
}

static int remove_item(void *list, const void *item) {
    return status_of(lc_list_remove(list, object_in(item)));
}

static int index_of(void *list, const void *item, const lf_slice *within, lf_index *found) {
    return status_of(lc_list_index(list, object_in(item),
                                   within->start.given ? within->start.value : 0,
                                   within->stop.given ? within->stop.value : LC_SIZE_MAX, found));
}

static int count(void *list, const void *item, lf_index *result) {
    return status_of(lc_list_count(list, object_in(item), result));
}

static int contains(void *list, const void *item, bool *found) {
    return status_of(lc_list_contains(list, object_in(item), found));
}

static int compare(void *list, void *other, lf_comparison comparison, bool *result) {
    /* The core compares and describes any object, so of the misuses only NULL is its to refuse. */
    if (list != NULL && other != NULL && is_list(list) != is_list(other)) {
        audit_unrelated(is_list(list) ? list : other, is_list(list) ? other : list);
        return LF_BAD_CALL;
    }
    return status_of(lc_compare(list, other, core_comparisons[comparison], result));
}

static int repr(void *list) {
    if (list != NULL && !is_list(list)) {
        return LF_BAD_CALL;
    }
    lc_text text = {0};
    const lc_status status = lc_repr(list, &text);
    if (status == LC_OK) {
        assert(text.length < text.capacity && text.data[text.length] == '\0');
        lf_give_text(text.data, text.length);
    }
    lc_text_free(&text);
    assert(text.data == NULL && text.length == 0 && text.capacity == 0);
    return status_of(status);
}

static int feed(void *list) {
    feeder source = {{1, &feeder_type}, list, 0};
    const int status = drain(list, &source.object);
    assert(source.object.ob_refcnt == 1 && (source.hint >= 0 || status == LF_BAD_VALUE));
    return status;
}

static int refill(void *list) {
    const int status = clear(list);
    return status == LF_OK ? feed(list) : status;
}

static int assign_feed(void *list, const lf_slice *slice) {
    return assign(list, slice, &(feeder){{1, &hintless_feeder_type}, list, 0});
}

static int iterate(void *list, bool backward, void **made) {
    lc_object *iterator;
    return hand_over((backward ? lc_list_iterate_reversed : lc_list_iterate)(list, &iterator),
                     &iterator, made);
}

static lc_size items_left(lc_object *iterator) {
    lc_size hint = -1;
    return iterator->ob_type->length_hint(iterator, &hint) == LC_OK ? hint : -1;
}

static int next(void *iterator, void *out) {
    const lc_size left = items_left(iterator);
    const lc_status status = lc_next(iterator, out);
    assert(status == LC_OK ? items_left(iterator) == left - 1 : left == 0);
    return status_of(status);
}

static void note_visit(lc_object *object, void *visited) {
    (void)object;
    *(bool *)visited = true;
}

static bool holds_list(void *handle) {
    lc_object *iterator = handle;
    bool visited = false;
    iterator->ob_type->traverse(iterator, note_visit, &visited);
    return visited;
}

static void collect(void) {
    static bool collecting;
    if (collecting) {
        audit_inner_collection();
        return;
    }
    collecting = true;
    const lc_size found = lc_collect();
    collecting = false;
    assert(found >= 0);
}

/* ---- Capacity: stated here on its own, so that a change to the core's rule shows. ---- */

static lf_index by_growth_rule(const lf_view *before, lf_index size) {
    if (size >= before->capacity / 2 && size <= before->capacity) {
        return before->capacity;
    }
    if (size == before->length) {
        return LF_NOT_SHOWN; /* after a failed shrink, an op that changes nothing may try again */
    }
    const lf_index roomy = (size + size / 8 + 6) / 4 * 4;
    return size == 0 ? 0 : size - before->length > roomy - size ? (size + 3) / 4 * 4 : roomy;
}

static lf_index exactly_the_length(const lf_view *before, lf_index size) {
    (void)before;
    return size;
}

static lf_index as_before(const lf_view *before, lf_index size) {
    (void)size;
    return before->capacity;
}

static const lf_rule rules[] = {
    {"get set pop erase", .out_of_range = LF_REFUSED},
    {"insert", .out_of_range = LF_CLAMPED},
    {"extend", .on_failure = LF_UNCHANGED},
    {"append resize insert pop erase remove extend feed drain", .capacity = by_growth_rule},
    {"new copy concat repeat slice clear", .capacity = exactly_the_length},
    {"get set reverse sort index count contains compare repr iterate", .capacity = as_before},
    {"append resize insert pop get set remove clear copy extend concat repeat multiply reverse "
     "slice "
     "assign delete index count contains compare repr sort iterate erase",
     .refuses_misuse = true},
    {0},
};

const lf_subject listfuzz_subject = {
    .name = "core",
    .start = start,
    .reset = audit_free_list,
    .elements = {.size = sizeof(lc_object *),
                 .make = make,
                 .release = release,
                 .retain = retain,
                 .count_offset = offsetof(lc_object, ob_refcnt),
                 .mixed = true,
                 .lists = true,
                 .equal_by_value = true},
    .rules = rules,
    .negatives = LF_FROM_END,
    .max_index = LC_SIZE_MAX,
    .max_repr_depth = LC_DEPTH_LIMIT,
    .survives_no_memory = true,
    .accepts_own_storage = true,
    .amortised = true,
    .resize_zeroes = true,
    .stable_sort = true,
    .reentrant = true,
    .create = create,
    .destroy = destroy_list,
    .append = append,
    .view = view,
    .length = length,
    .create_sized = create_sized,
    .resize = resize,
    .get = get,
    .pop_at = pop_at,
    .set = set,
    .insert = insert,
    .erase = erase,
    .clear = clear,
    .reverse = reverse,
    .copy = copy,
    .extend = extend,
    .concat = concat,
    .repeat = repeat,
    .multiply = multiply,
    .slice = get_slice,
    .assign = assign,
    .delete_slice = delete_slice,
    .remove = remove_item,
    .index = index_of,
    .count = count,
    .contains = contains,
    .compare = compare,
    .repr = repr,
    .sort_with = sort_with,
    .feed = feed,
    .refill = refill,
    .assign_feed = assign_feed,
    .iterate = iterate,
    .next = next,
    .drain = drain,
    .holds_list = holds_list,
    .drop = destroy,
    .collect = collect,
};

/* What a reproducer for the core may need. Its objects act as those of adapter.c do.
 * fuzz/reproducer/support.h explains the comments that choose the parts. */
#include "listcore.h"

// when: main
#include <assert.h>
#include <malloc.h> // if: malloc_usable_size
#include <stdio.h>  // if: lc_repr
#include <stdlib.h>
#include <string.h> // if: $visits

// when: LIST SLOT
#define LIST(object) ((lc_list *)(object))
#define SLOT(object, index) (LIST(object)->ob_item[index])

// when: AT
#define AT(value) ((lc_bound){LC_BOUND_VALUE, value, NULL})

// when: watched
static lc_object *watched; // the object that the report is about
static long until_watched; // how many more elements are made // if: until_watched

// when: inner check_hold
static lc_object *inner; // the list that the report is about, which ends up with no name

// when: check_hold
static void check_alive(lc_object *held, void *context) {
    (void)context;
    assert(held != inner || held->ob_refcnt > 0);
}

static void check_hold(lc_object *iterator) {
    if (iterator != NULL) {
        iterator->ob_type->traverse(iterator, check_alive, NULL);
    }
}

// when: check_shape
static void check_shape(const lc_list *list) {
    if (list->ob_size == 0 && list->ob_item == NULL && list->allocated == -1) { // if: $sorting
        return; // it is being sorted // if: $sorting
    } // if: $sorting
    assert(0 <= list->ob_size && list->ob_size <= list->allocated);
    assert(list->ob_item != NULL || list->allocated == 0);
}

// when: blocks
static long blocks;

// when: fail_allocation
static int until_fault, after_fault;

static void fail_allocation(int ordinal, bool onward) {
    until_fault = ordinal;
    after_fault = onward;
}

// when: allocator
static bool refuses(size_t bytes) {
    if (bytes <= 64 << 20 && until_fault > 0 && --until_fault == 0) { // if: fail_allocation
        until_fault = after_fault;                                    // if: fail_allocation
        return true;                                                  // if: fail_allocation
    } // if: fail_allocation
    return bytes > 64 << 20;
}

static void *reallocate(void *block, size_t bytes) {
    const bool refused = refuses(bytes);
    blocks += block == NULL && !refused; // if: blocks
    return refused ? NULL : realloc(block, bytes);
}

static void *allocate(size_t bytes) {
    return reallocate(NULL, bytes);
}

static void *allocate_zeroed(size_t count, size_t each) {
    void *block = count > SIZE_MAX / each || refuses(count * each) ? NULL : calloc(count, each);
    blocks += block != NULL; // if: blocks
    return block;
}

static void deallocate(void *block) {
    blocks -= block != NULL; // if: blocks
    free(block);
}

static const lc_allocator allocator = {allocate, allocate_zeroed, reallocate, deallocate};

// when: $visits
enum { NATURAL, YES, NO, NOT_IMPLEMENTED, ERROR };
static struct arm {
    const char *callback;
    int calls_left;
    int (*action)(void);
} arms[4];
static int armed;
#define arm(callback, ordinal, action) (arms[armed++] = (struct arm){callback, ordinal, action})
static lc_object *checked; // must keep its shape in every callback // if: checked

// Every callback comes through here, and gives the answer that this returns.
static int visit(const char *callback) {
    checked != NULL ? check_shape(LIST(checked)) : (void)0; // if: checked
    int (*action)(void) = NULL;
    for (int i = 0; i < armed; i++) {
        if (strcmp(arms[i].callback, callback) == 0 && --arms[i].calls_left == 0) {
            action = arms[i].action;
        }
    }
    const int paused = until_fault; // if: fail_allocation
    until_fault = 0;                // if: fail_allocation
    const int answer = action != NULL ? action() : NATURAL;
    until_fault = paused; // if: fail_allocation
    return answer;
}

// when: element
typedef struct {
    lc_object object;
    int64_t value;
    int kind; // if: as_kind
} element_object;
#define ELEMENT(object) ((element_object *)(object))
enum { PLAIN, OTHER, INT, FLOAT, TEXT, INT_TUPLE, FLOAT_TUPLE, TEXT_TUPLE }; // if: as_kind
#define FAMILY(kind) ((kind) - ((kind) == FLOAT || (kind) == FLOAT_TUPLE))   // if: as_kind

static void destroy(lc_object *self) {
    watched = self == watched ? NULL : watched; // if: watched
    blocks--;                                   // if: blocks
    free(self);
    visit("destroy"); // if: $visits
}

// when: compare
static lc_status compare(lc_object *self, lc_object *other, lc_comparison how, lc_answer *answer) {
    const int forced = visit(how == LC_EQ || how == LC_NE ? "equal" : "order"); // if: $visits
    const int64_t left = ELEMENT(self)->value;
    bool alike = other->ob_type->destroy == destroy;
    alike = alike && FAMILY(ELEMENT(self)->kind) == FAMILY(ELEMENT(other)->kind); // if: as_kind
    const int64_t right = alike ? ELEMENT(other)->value : 0;
    const bool holds[] = {(left < right), left <= right, left == right,
                          left != right,  left >= right, (left > right)};
    *answer = !alike ? LC_NOT_IMPLEMENTED : holds[how] ? LC_TRUE : LC_FALSE;
    if (forced != NATURAL) {                                                      // if: $visits
        *answer = forced == NOT_IMPLEMENTED ? LC_NOT_IMPLEMENTED : forced == YES; // if: $visits
        return forced == ERROR ? LC_CALLBACK_ERROR : LC_OK;                       // if: $visits
    } // if: $visits
    return LC_OK;
}

// when: describe
static lc_status describe(lc_object *self, lc_text *text) {
    if (visit("repr") == ERROR) { // if: $visits
        return LC_CALLBACK_ERROR; // if: $visits
    } // if: $visits
    char digits[24];
    snprintf(digits, sizeof digits, "%lld", (long long)ELEMENT(self)->value);
    return lc_text_append(text, digits);
}

// when: element
static const lc_type element_type = {
    .destroy = destroy,
    .compare = compare, // if: $caused~equal
    .repr = describe,   // if: lc_repr
};

static lc_object *element(int64_t value) {
    element_object *made = malloc(sizeof *made);
    *made = (element_object){.object = {1, &element_type}, .value = value};
    watched = --until_watched == 0 ? &made->object : watched; // if: until_watched
    blocks++;                                                 // if: blocks
    return &made->object;
}

// when: as_kind
static lc_object *as_kind(int kind, lc_object *self) {
    static lc_type types[TEXT_TUPLE + 1];
    types[kind] = element_type;
    types[TEXT_TUPLE].repr = NULL;
    self->ob_type = &types[kind];
    ELEMENT(self)->kind = kind;
    return self;
}

// when: key_of
static lc_status key_of(lc_object *item, void *context, lc_object **key) {
    (void)context;
    if (visit("key") == ERROR) {  // if: $visits
        return LC_CALLBACK_ERROR; // if: $visits
    } // if: $visits
    bool has_key = item->ob_type->destroy == destroy;
    has_key = has_key && ELEMENT(item)->kind <= OTHER; // if: as_kind
    *key = element(has_key ? ELEMENT(item)->value & 7 : 0);
    return LC_OK;
}

// when: INDEX_OBJECT
typedef struct {
    lc_object object;
    lc_size value;
} index_object;

static lc_status convert(lc_object *self, lc_size *value) {
    *value = ((index_object *)self)->value;
    if (visit("index") == ERROR) { // if: $visits
        return LC_CALLBACK_ERROR;  // if: $visits
    } // if: $visits
    return LC_OK;
}

static const lc_type index_type = {.index = convert};
#define NUMBER(value) (&(index_object){{1, &index_type}, value}.object)
#define INDEX_OBJECT(value) ((lc_bound){LC_BOUND_OBJECT, 0, NUMBER(value)})

// when: feeder
// An iterator over new elements with the values from 0 up to its count.
typedef struct {
    lc_object object;
    lc_size count, hint, given;
    lc_object *items[];
} feeder_object;
#define FEEDER ((feeder_object *)self)

static lc_status feed_next(lc_object *self, lc_object **item) {
    const int forced = visit("iterator");                       // if: $visits
    if (forced == ERROR || forced == NO) {                      // if: $visits
        return forced == NO ? LC_EXHAUSTED : LC_CALLBACK_ERROR; // if: $visits
    } // if: $visits
    *item = FEEDER->given < FEEDER->count ? FEEDER->items[FEEDER->given++] : NULL;
    return *item != NULL ? LC_OK : LC_EXHAUSTED;
}

static lc_status feed_hint(lc_object *self, lc_size *hint) {
    lc_status status = LC_OK;
    *hint = FEEDER->hint;
    const int forced = visit("iterator");                  // if: $visits
    *hint = forced == NOT_IMPLEMENTED ? 0 : *hint;         // if: $visits
    status = forced == ERROR ? LC_CALLBACK_ERROR : status; // if: $visits
    return status;
}

static void feed_end(lc_object *self) {
    while (FEEDER->given < FEEDER->count) {
        lc_release(FEEDER->items[FEEDER->given++]);
    }
    free(self);
}

static lc_object *feeder(lc_size count, bool has_hint, lc_size hint) {
    static const lc_type types[] = {
        {.destroy = feed_end, .next = feed_next},
        {.destroy = feed_end, .next = feed_next, .length_hint = feed_hint}};
    lc_object *self = malloc(sizeof(feeder_object) + (size_t)count * sizeof self);
    *FEEDER = (feeder_object){.object = {1, &types[has_hint]}, .count = count, .hint = hint};
    for (lc_size i = 0; i < count; i++) {
        FEEDER->items[i] = element(i);
    }
    return self;
}

// when: fill
static void fill(lc_object *list, lc_size from, lc_size count) {
    for (lc_size i = from; i < from + count; i++) {
        SLOT(list, i) = element(i);
    }
}

// when: grow
static lc_status grow(lc_object *list, lc_size count, int64_t step) {
    lc_status status = LC_OK;
    for (lc_size i = 0; i < count && status == LC_OK; i++) {
        lc_object *item = element(i * step % 509);
        status = lc_list_append(list, item);
        lc_release(item);
    }
    return status;
}

// when: bind drop
static void bind(lc_object **name, lc_object *object) {
    lc_object *old = *name;
    *name = object;
    if (old != NULL) {
        lc_release(old);
    }
}
#define drop(name) bind(name, NULL)

// when: nest
static lc_status nest(lc_object **name, lc_size depth) {
    for (lc_object *outer; depth-- > 0; bind(name, outer)) {
        if (lc_list_new(0, &outer) != LC_OK || lc_list_append(outer, *name) != LC_OK) {
            return LC_NO_MEMORY;
        }
    }
    return LC_OK;
}

// when: below
static lc_object *below(lc_object *list, lc_size depth) {
    return depth == 0 ? list : below(SLOT(list, 0), depth - 1);
}

// when: churn
static lc_status churn(lc_size count) {
    lc_object *lists[count + 1];
    lc_size made = 0;
    while (made < count && lc_list_new(0, &lists[made]) == LC_OK) {
        made++;
    }
    for (lc_size i = 0; i < made; i++) {
        lc_release(lists[i]);
    }
    return made == count ? LC_OK : LC_NO_MEMORY;
}

// when: copies
static lc_size copies(lc_object *list, lc_object *object) {
    lc_size count = 0;
    for (lc_size i = 0; i < LIST(list)->ob_size; i++) {
        count += SLOT(list, i) == object;
    }
    return count;
}

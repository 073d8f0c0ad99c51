/* The baseline: the one-file libFuzzer target that one would write for the core without listfuzz.
 * It gets the same instrumentation and sanitizer options as a subject. A step is three bytes: the
 * op and the list, then a 16-bit operand. Items live on the heap, so ASan checks their ownership.
 */
#include "campaign/process.h"
#include "listcore.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
const char *__asan_default_options(void);

const char *__asan_default_options(void) {
    return LF_ASAN_OPTIONS;
}

enum { APPEND, NEW, RESIZE, FREE, INSERT, POP, OPS };
enum { LISTS = 4, MAX_LENGTH = 2048 };

typedef struct {
    lc_object *list; /* or NULL */
    lc_size length;
    lc_object *model[MAX_LENGTH];
} checked_list;

static uint64_t steps, items;

[[gnu::destructor]] static void print_counts(void) {
    printf("%" PRIu64 " %" PRIu64 "\n", steps, items);
}

static void destroy_item(lc_object *item) {
    free(item);
}

static lc_object *new_item(void) {
    static const lc_type type = {.destroy = destroy_item};
    lc_object *item = malloc(sizeof *item);
    assert(item != NULL);
    *item = (lc_object){1, &type};
    return item;
}

static void succeed(lc_status status) {
    assert(status == LC_OK);
}

static void check(const checked_list *self) {
    const lc_list *list = (lc_list *)self->list;
    if (list != NULL) {
        assert(0 <= list->ob_size && list->ob_size <= list->allocated);
        assert(list->ob_item != NULL || list->allocated == 0);
        assert(list->ob_size == self->length);
        for (lc_size i = 0; i < self->length; i++) {
            assert(list->ob_item[i] == self->model[i]);
        }
    }
}

static void fill(checked_list *self, lc_size length) {
    lc_object **slots = ((lc_list *)self->list)->ob_item;
    for (lc_size i = self->length; i < length; i++) {
        assert(slots[i] == NULL);
        slots[i] = self->model[i] = new_item();
    }
    self->length = length;
}

static void drop(checked_list *self) {
    if (self->list != NULL) {
        lc_release(self->list);
    }
    self->list = NULL;
    self->length = 0;
}

static void create(checked_list *self, lc_size length) {
    drop(self);
    succeed(lc_list_new(length, &self->list));
    fill(self, length);
}

static void add(checked_list *self, int op, lc_size index) {
    lc_object *item = new_item();
    succeed(op == APPEND ? lc_list_append(self->list, item)
                         : lc_list_insert(self->list, index, item));
    lc_release(item);
    index += index < 0 ? self->length : 0;
    index = op == APPEND || index > self->length ? self->length : index < 0 ? 0 : index;
    memmove(&self->model[index + 1], &self->model[index],
            (size_t)(self->length++ - index) * sizeof item);
    self->model[index] = item;
}

static void pop(checked_list *self, lc_size index) {
    lc_object *item;
    const lc_status status = lc_list_pop(self->list, index, &item);
    index += index < 0 ? self->length : 0;
    if (index < 0 || index >= self->length) {
        assert(status == LC_INDEX_ERROR);
        return;
    }
    assert(status == LC_OK && item == self->model[index]);
    lc_release(item);
    memmove(&self->model[index], &self->model[index + 1],
            (size_t)(--self->length - index) * sizeof item);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    checked_list lists[LISTS];
    for (size_t i = 0; i < LISTS; i++) {
        lists[i].list = NULL;
        lists[i].length = 0;
    }
    for (; size >= 3; data += 3, size -= 3) {
        const int op = data[0] % OPS;
        checked_list *self = &lists[data[0] / OPS % LISTS];
        const lc_size length = data[1];
        const lc_size index = (int16_t)(data[1] | data[2] << 8);
        if (self->list == NULL && op == FREE) {
            continue;
        }
        if (self->list == NULL && op != NEW) {
            create(self, 0);
            check(self);
        }
        if (op == NEW) {
            create(self, length);
        } else if (op == RESIZE) {
            succeed(lc_list_resize(self->list, length));
            fill(self, length);
        } else if (op == FREE) {
            drop(self);
        } else if (op == POP) {
            pop(self, index);
        } else if (self->length < MAX_LENGTH) {
            add(self, op, index);
        }
        check(self);
        steps++;
        items += (uint64_t)self->length;
    }
    for (checked_list *self = lists; self < lists + LISTS; self++) {
        drop(self);
    }
    lc_empty_free_list();
    return 0;
}

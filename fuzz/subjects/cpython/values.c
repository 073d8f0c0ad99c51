#include "values.h"

#include "memory.h"
#include "run/features.h"
#include "run/model/stop.h"
#include "sequence.h"
#include "variants.h"

enum { TABLE_BITS = 10, LARGEST_ITEM = 16 };

typedef struct image {
    uint64_t words[LARGEST_ITEM / sizeof(uint64_t)];
} image;

/* How one variant stores the values. */
typedef struct encoding {
    PyObject *objects; /* a list */
    PyObject *by_item; /* a dict */
    struct known_image {
        image image;
        PyObject *object;
    } table[1 << TABLE_BITS];
} encoding;

/* What stands for any other value. It can be stored, as it is the next one. */
static PyObject *stranger(const encoding *self) {
    return PyList_GET_ITEM(self->objects, VALUES);
}

static inline struct known_image *entry_for(encoding *self, const char *item, size_t size) {
    image wanted = {{0}};
    memcpy(&wanted, item, size);
    size_t place = (wanted.words[0] ^ wanted.words[1]) * 0x9e3779b97f4a7c15U >> (64 - TABLE_BITS);
    while (self->table[place].object != NULL &&
           memcmp(&self->table[place].image, &wanted, sizeof wanted) != 0) {
        place = (place + 1) % (1 << TABLE_BITS);
    }
    self->table[place].image = wanted;
    return &self->table[place];
}

static encoding *current_encoding(void) {
    static encoding encodings[LF_MAX_OPTIONS];
    encoding *self = encodings;
    for (const lf_name *name = lf_tested_abilities.options[0].names; *name != lf_running.options[0];
         name++) {
        self++;
    }
    if (self->objects == NULL) {
        PyObject *parts =
            evaluate(NULL, "each = list($?holds_text{map(chr, range(128))}{range(128)})\n"
                           "result = each, dict(zip(each, each)), $construct{each}\n");
        self->objects = PyTuple_GET_ITEM(parts, 0);
        self->by_item = PyTuple_GET_ITEM(parts, 1);
        const value_buffer sample = buffer_of(PyTuple_GET_ITEM(parts, 2));
        for (size_t i = 0; i < VALUES; i++) {
            entry_for(self, sample.start + i * sample.item_size, sample.item_size)->object =
                PyList_GET_ITEM(self->objects, i);
        }
    }
    return self;
}

void make_value(const lf_recipe *recipe, void *out) {
    const int64_t value = (recipe->value % VALUES + VALUES) % VALUES;
    *(PyObject **)out = new_reference(PyList_GET_ITEM(current_encoding()->objects, value));
}

PyObject *as_value(PyObject *item) {
    const encoding *self = current_encoding();
    lf_pause_faults();
    PyObject *object = resumed(PyDict_GetItem(self->by_item, item));
    Py_DECREF(item);
    return new_reference(object != NULL ? object : stranger(self));
}

/* A script looks only once the call is over. */
static bool is_call_over(void) {
    return lf_thread.depth == 0 && !lf_thread.frame->calling;
}

static inline void translate(const char *item, size_t size, PyObject **slots, Py_ssize_t count) {
    encoding *self = current_encoding();
    uint64_t digest = lf_running.digest;
    for (Py_ssize_t i = 0; i < count; i++, item += size) {
        const struct known_image *entry = entry_for(self, item, size);
        slots[i] = entry->object;
        if (entry->object == NULL) {
            slots[i] = stranger(self);
            digest = lf_mix(lf_mix(digest, entry->image.words[0]), entry->image.words[1]);
        }
    }
    if (is_call_over()) {
        lf_running.digest = digest;
    }
}

[[noreturn]] static void fail_on(void *list, const lf_violation *violation, lf_claim_kind kind) {
    for (size_t name = 0; name < LF_LIST_NAMES; name++) {
        if (lf_model.named[name] != NULL && lf_model.named[name]->handle == list) {
            lf_fail(violation, (lf_claim){.kind = kind, .list_id = lf_model.named[name]->id});
        }
    }
    lf_fail(violation, (lf_claim){0});
}

/* The harness sees only the copy, so it cannot do this itself. */
static void check_buffer(void *list, const value_buffer *buffer) {
    lf_violation violation;
    const size_t size = size_of_block(buffer->block);
    const size_t extent = size - Py_MIN(size, (size_t)(buffer->start - buffer->block));
    if (!lf_check_buffer_size(buffer->capacity, buffer->item_size, extent, &violation)) {
        fail_on(list, &violation, LF_CLAIM_BUFFER);
    }
    if (buffer->ends_with_nul && is_call_over() &&
        !lf_check_guard("bytes written over the closing NUL",
                        (const unsigned char *)buffer->start + buffer->length, 1, 0, &violation)) {
        fail_on(list, &violation, LF_CLAIM_BLANK);
    }
}

void view_values(void *list, lf_view *view) {
    const value_buffer buffer = buffer_of(list);
    view->length = buffer.length;
    view->capacity = buffer.capacity;
    if (buffer.start == NULL || buffer.length < 0 || buffer.length > buffer.capacity) {
        view->items = buffer.start;
        return; /* for the check of the shape, which reads no slot */
    }
    check_buffer(list, &buffer);
    PyObject **slots = room_for_view(buffer.length);
    view->items = slots;
    /* With a constant size, no item costs a call. */
    switch (buffer.item_size) {
    case 1:
        translate(buffer.start, 1, slots, buffer.length);
        break;
    case 2:
        translate(buffer.start, 2, slots, buffer.length);
        break;
    case 4:
        translate(buffer.start, 4, slots, buffer.length);
        break;
    case 8:
        translate(buffer.start, 8, slots, buffer.length);
        break;
    default:
        translate(buffer.start, LARGEST_ITEM, slots, buffer.length);
    }
}

int export_values(void *list, void **export) {
    return kept(PyMemoryView_FromObject(list), export);
}

lf_index count_exports(void *list) {
    return buffer_of(list).exports;
}

bool is_export_current(void *export) {
    const Py_buffer *exported = PyMemoryView_GET_BUFFER(export);
    const value_buffer buffer = buffer_of(exported->obj);
    return (size_t)exported->len == (size_t)buffer.length * buffer.item_size &&
           (exported->len == 0 || exported->buf == buffer.start);
}

/* What a reproducer for an adapter may need beside the runtime. support.h explains the comments. */
#include <listfuzz_reproducer.h>

// when: assert
#include <assert.h>

// when: held
static const void *held[8];

// when: together
#include <pthread.h>

static int together(void *(*first)(void *), void *(*second)(void *), uint32_t attempt,
                    uint32_t chances) {
    pthread_t thread;
    lf_shuffle_turns(attempt, chances);
    const int error = pthread_create(&thread, NULL, second, NULL);
    first(NULL);
    return error || pthread_join(thread, NULL);
}

// when: bind_iterator drop_iterator
static void bind_iterator(void **name, void *iterator) {
    void *old = *name;
    *name = iterator;
    if (old != NULL) {
        listfuzz_subject.drop(old);
    }
}
#define drop_iterator(name) bind_iterator(name, NULL)

// when: bind drop
static void bind(void **name, void *list) {
    void *old = *name;
    *name = list;
    if (old != NULL) {
        listfuzz_subject.destroy(old);
    }
}
#define drop(name) bind(name, NULL)

// when: new_list
static int new_list(size_t element_size, void **list) {
    *list = listfuzz_subject.create(element_size);
    const int status = *list != NULL ? lf_append_batch(*list) : LF_NO_MEMORY;
    if (status != LF_OK && *list != NULL) {
        listfuzz_subject.destroy(*list);
    }
    return status;
}

// when: nest
static int nest(size_t element_size, void **name, lf_index depth) {
    for (void *outer; depth-- > 0; bind(name, outer)) {
        outer = listfuzz_subject.create(element_size);
        if (outer == NULL || listfuzz_subject.append(outer, name) != LF_OK) {
            return LF_NO_MEMORY;
        }
        lf_track(outer);
    }
    return LF_OK;
}

// when: churn
static int churn(size_t element_size, lf_index count) {
    void *lists[count + 1];
    lf_index made = 0;
    while (made < count && (lists[made] = listfuzz_subject.create(element_size)) != NULL) {
        made++;
    }
    for (lf_index i = 0; i < made; i++) {
        listfuzz_subject.destroy(lists[i]);
    }
    return made == count ? LF_OK : LF_NO_MEMORY;
}

// when: check_shape
static void check_shape(lf_view view) {
    lf_index capacity = view.capacity == LF_NOT_SHOWN ? view.length : view.capacity;
    // A list that is being sorted reads (0, NULL, -1). // if: $sorting
    capacity += !view.items && capacity == -1; // if: $sorting
    assert(0 <= view.length && view.length <= capacity);
    assert(view.items != NULL || capacity == 0);
}

// when: copies
static lf_index copies(void *list, lf_id id) {
    lf_index count = 0;
    for (lf_index i = 0; i < lf_view_of(list).length; i++) {
        count += lf_is_object(lf_slot(list, i), id);
    }
    return count;
}

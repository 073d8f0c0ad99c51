#include "probes.h"

#include "catalogue.h"
#include "frames.h"
#include "run/model/frame.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>

/* Enough for our allocator, the interpreter's, and a function of the C API with its helpers. */
enum { NEAR_FRAMES = 12, MOST_PLUMBING = 16, CACHED_NAMES = 509 };

typedef struct range {
    uintptr_t start, end;
} range;

static range interpreter;
static range plumbing[MOST_PLUMBING]; /* the harness, libc and any sanitizer */
static size_t plumbing_count;
static PyObject *launcher_globals;

static bool holds(range code, uintptr_t address) {
    return address >= code.start && address < code.end;
}

static int note_object(struct dl_phdr_info *object, size_t size, void *context) {
    (void)size;
    (void)context;
    range code = {UINTPTR_MAX, 0};
    for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum;
         part++) {
        const uintptr_t start = object->dlpi_addr + part->p_vaddr;
        if (part->p_type == PT_LOAD) {
            code = (range){Py_MIN(code.start, start), Py_MAX(code.end, start + part->p_memsz)};
        }
    }
    const char *name = basename(object->dlpi_name);
    if (holds(code, (uintptr_t)PyList_New)) {
        interpreter = code;
    } else if (plumbing_count < MOST_PLUMBING &&
               (holds(code, (uintptr_t)note_object) || strstr(name, "libc.so") == name ||
                strstr(name, "libgcc_s") == name || strstr(name, "libclang_rt") == name ||
                strstr(name, "libasan") == name || strstr(name, "libpthread") == name)) {
        plumbing[plumbing_count++] = code;
    }
    return 0;
}

void start_frames(void) {
    dl_iterate_phdr(note_object, NULL);
    launcher_globals = PyEval_GetGlobals();
}

static bool is_in_extension(uintptr_t function) {
    bool is_plumbing = function == 0 || holds(interpreter, function);
    for (size_t i = 0; i < plumbing_count; i++) {
        is_plumbing |= holds(plumbing[i], function);
    }
    return !is_plumbing;
}

static int search_data(struct dl_phdr_info *object, size_t size, void *context) {
    (void)size;
    bool (*const *test)(uintptr_t) = context;
    for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum;
         part++) {
        const uintptr_t start = object->dlpi_addr + part->p_vaddr;
        const bool is_data =
            part->p_type == PT_LOAD && (part->p_flags & PF_W) && is_in_extension(start);
        for (uintptr_t at = start + -start % sizeof at;
             is_data && at + sizeof at <= start + part->p_memsz; at += sizeof at) {
            /* NOLINTNEXTLINE(performance-no-int-to-ptr): ELF gives addresses as numbers */
            if ((*test)(*(const uintptr_t *)at)) {
                return true;
            }
        }
    }
    return false;
}

bool any_static_word(bool (*test)(uintptr_t word)) {
    return dl_iterate_phdr(search_data, &test) != 0;
}

/* Bindings are among the data that becomes read-only once it is loaded. */
static int rebind(struct dl_phdr_info *object, size_t size, void *context) {
    (void)size;
    const uintptr_t *from_and_to = context;
    const uintptr_t page = (uintptr_t)getpagesize();
    for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum;
         part++) {
        const uintptr_t start = object->dlpi_addr + part->p_vaddr;
        for (uintptr_t at = start + -start % sizeof at;
             part->p_type == PT_GNU_RELRO && holds(interpreter, start) &&
             at + sizeof at <= start + part->p_memsz;
             at += sizeof at) {
            /* NOLINTBEGIN(performance-no-int-to-ptr): ELF gives addresses as numbers */
            if (*(uintptr_t *)at == from_and_to[0] &&
                mprotect((void *)(at - at % page), page, PROT_READ | PROT_WRITE) == 0) {
                *(uintptr_t *)at = from_and_to[1];
            }
            /* NOLINTEND(performance-no-int-to-ptr) */
        }
    }
    return 0;
}

void redirect_import(uintptr_t from, uintptr_t to) {
    dl_iterate_phdr(rebind, (uintptr_t[]){from, to});
}

/* The name of a function of the C API, or NULL. */
static const char *exported_name(uintptr_t function) {
    static struct {
        uintptr_t function;
        const char *name;
    } cache[CACHED_NAMES];
    const size_t place = function / 16 % CACHED_NAMES;
    Dl_info symbol;
    if (cache[place].function != function) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): the unwinder gives addresses as numbers */
        const bool found = dladdr((const void *)function, &symbol) != 0;
        cache[place].name =
            found && (uintptr_t)symbol.dli_saddr == function ? symbol.dli_sname : NULL;
        cache[place].function = function;
    }
    return cache[place].name;
}

/* Whether the extension at that place has only asked for memory, or for an object to be made or to
 * grow. Any other function can fail for other reasons too, which the search has. To fail inside one
 * would test the interpreter's way out of it, and blame the extension. */
static bool only_allocates(const lf_stack *stack, size_t place) {
    static const char *const marks[] = {"lloc",    "_New",    "_From",   "Resize", "Append",
                                        "Insert",  "SetItem", "_Pack",   "Build",  "GetSlice",
                                        "AsTuple", "AsUTF8",  "_Decode", "_Add",   "_Copy"};
    size_t depth = 0;
    while (depth < place && holds(interpreter, stack->functions[place - 1 - depth])) {
        depth++;
    }
    const char *name = depth > 0 ? exported_name(stack->functions[place - 1]) : NULL;
    bool is_marked = false;
    for (size_t i = 0; name != NULL && i < Py_ARRAY_LENGTH(marks); i++) {
        is_marked |= strstr(name, marks[i]) != NULL;
    }
    /* In a free-threaded build, that one crashes by itself if it gets no slots. */
    if (IS_FREE_THREADED && name != NULL && strcmp(name, "PyList_New") == 0) {
        return false;
    }
    return name != NULL ? is_marked : depth <= 1;
}

/* What bytecode allocates is the interpreter's business, and so is what it takes to call back. */
static bool is_callees_allocation(bool is_third_party) {
    /* Raw blocks may be asked for without the interpreter's lock. */
    const PyObject *globals = PyGILState_Check() ? PyEval_GetGlobals() : NULL;
    if (globals == support_globals) {
        return false;
    }
    lf_stack stack;
    lf_take_stack(&stack, lf_thread.frame, NEAR_FRAMES);
    for (size_t i = 0; i < stack.count; i++) {
        if (dispatches_to_probes(stack.functions[i])) {
            return false;
        }
        if (is_in_extension(stack.functions[i])) {
            return !is_third_party || only_allocates(&stack, i);
        }
    }
    return !is_third_party && globals == launcher_globals;
}

bool may_fail(void) {
    const bool fails = is_callees_allocation(is_in_third_party());
    if (fails) {
        lf_note_trigger();
    }
    return fails;
}

static bool has(const lf_stack *stack, uintptr_t function) {
    size_t i = 0;
    while (i < stack->count && stack->functions[i] != function) {
        i++;
    }
    return i < stack->count;
}

/* A function of the C API only does what it is told. */
static bool is_inside_interpreter(uintptr_t function) {
    return holds(interpreter, function) && exported_name(function) == NULL;
}

static bool find_two(const lf_stack *stack, const lf_stack *other, bool (*suits)(uintptr_t),
                     uintptr_t functions[2]) {
    size_t found = 0;
    for (size_t i = 0; i < stack->count && found < 2; i++) {
        const uintptr_t function = stack->functions[i];
        if (function != functions[0] && (other->count == 0 || has(other, function)) &&
            suits(function)) {
            functions[found++] = function;
        }
    }
    return found > 0;
}

/* Whether a function of the C API crashed before it could report that it had no memory. */
static bool is_within_one_request(const lf_stack *fault, const lf_stack *crash) {
    for (size_t i = 0; i < crash->count; i++) {
        const uintptr_t function = crash->functions[i];
        if (has(fault, function) && (holds(interpreter, function) || is_in_extension(function))) {
            return holds(interpreter, function) && exported_name(function) != NULL;
        }
    }
    return false;
}

/* The code that went on with what it knew before a callback or a fault was running both then and at
 * the crash. With only one of those, a function of the interpreter's could be any helper. */
void find_culprit(const lf_progress *progress, uintptr_t functions[2]) {
    const lf_stack *trigger = &progress->trigger;
    const lf_stack *crash = &progress->crash;
    functions[0] = functions[1] = 0;
    if (progress->place.fault_fired && is_within_one_request(trigger, crash) &&
        find_two(crash, &(lf_stack){0}, is_inside_interpreter, functions)) {
        return;
    }
    if (!find_two(crash, trigger, is_in_extension, functions) &&
        !find_two(trigger, &(lf_stack){0}, is_in_extension, functions) && trigger->count > 0) {
        find_two(crash, trigger, is_inside_interpreter, functions);
    }
}

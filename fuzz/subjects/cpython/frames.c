#include "probes.h"

#include "frames.h"
#include "run/model/frame.h"

#include <dlfcn.h>
#include <link.h>

/* Enough for our allocator, the interpreter's, and a function of the C API with its helpers. */
enum { NEAR_FRAMES = 12, MOST_PLUMBING = 16 };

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

/* What bytecode allocates is the interpreter's business, and so is what it takes to call back. So
 * under Python code, only an extension's own allocations fail. */
bool may_fail(void) {
    const PyObject *globals = PyEval_GetGlobals();
    if (globals == support_globals) {
        return false;
    }
    lf_stack stack;
    lf_take_stack(&stack, lf_thread.frame, NEAR_FRAMES);
    bool is_callees = globals == launcher_globals;
    for (size_t i = 0; i < stack.count; i++) {
        if (dispatches_to_probes(stack.functions[i])) {
            return false;
        }
        is_callees |= is_in_extension(stack.functions[i]);
    }
    if (is_callees) {
        lf_note_trigger();
    }
    return is_callees;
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
    Dl_info symbol;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the unwinder gives addresses as numbers */
    return holds(interpreter, function) && dladdr((const void *)function, &symbol) != 0 &&
           (uintptr_t)symbol.dli_saddr != function;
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

/* The code that went on with what it knew before a callback or a fault was running both then and at
 * the crash. With only one of those, a function of the interpreter's could be any helper. */
void find_culprit(const lf_stack *trigger, const lf_stack *crash, uintptr_t functions[2]) {
    functions[0] = functions[1] = 0;
    if (!find_two(crash, trigger, is_in_extension, functions) &&
        !find_two(trigger, &(lf_stack){0}, is_in_extension, functions) && trigger->count > 0) {
        find_two(crash, trigger, is_inside_interpreter, functions);
    }
}

#include "run/model/stack.h"

#include <unwind.h>

typedef struct unwinding {
    lf_stack *stack;
    uintptr_t base;
    size_t most;
} unwinding;

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *frame, void *context) {
    const unwinding *self = context;
    if (self->stack->count == self->most || _Unwind_GetCFA(frame) > self->base) {
        return _URC_END_OF_STACK;
    }
    self->stack->functions[self->stack->count++] = _Unwind_GetRegionStart(frame);
    return _URC_NO_REASON;
}

void lf_take_stack(lf_stack *stack, const void *base, size_t most) {
    stack->count = 0;
    _Unwind_Backtrace(add_frame, &(unwinding){stack, (uintptr_t)base, most});
}

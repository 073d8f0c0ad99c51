/* An op's record: how it is admitted, called and predicted. Each stands in the file of its family,
 * and program/ops.def has its row. */
#ifndef LISTFUZZ_RECORD_H
#define LISTFUZZ_RECORD_H

#include "run/model/frame.h"

typedef enum lf_admission { LF_ADMITTED, LF_NOT_APPLICABLE, LF_TOO_LARGE } lf_admission;

/* What the model expects of a call. */
typedef struct lf_outcome {
    lf_status status; /* LF_FAILED: any error */
    lf_index number;  /* where the op gives one, or a truth value */
    lf_id item;       /* where it gives an item */
} lf_outcome;

#define LF_DONE ((lf_outcome){.status = LF_OK})

/* What the adapter is given: under `misuse`, one of them is not what the step names. */
typedef struct lf_given {
    void *list, *source;
    const void *item;
} lf_given;

typedef struct lf_op_record {
    /* Whether the subject's rules and the harness's limits allow the call. It also works out the
     * frame's range and refusal, and the call's new length and fresh elements. */
    lf_admission (*admit)(lf_frame *frame);
    /* Calls the adapter, and returns its status. */
    int (*call)(lf_frame *frame, const lf_given *given);
    /* Applies the op to the model. It is not asked about a call that must be refused, and it shares
     * no code with any subject. */
    lf_outcome (*predict)(lf_frame *frame);

    /* The rest are optional. This one makes the frame's `fresh`, if they are no plain elements. */
    void (*make_fresh)(lf_frame *frame);
    /* Checks more of a call that went as predicted. */
    void (*verify)(lf_frame *frame);
    /* Checks what it promises of the capacity, where the adapter has no exact rule. */
    bool (*check_capacity)(const lf_frame *frame, lf_index capacity, lf_violation *violation);
    /* Brings names up to date after any call, however it went. */
    void (*settle)(lf_frame *frame);
} lf_op_record;

/* For an op that leaves the model's lists as they are. */
static inline lf_outcome lf_predict_no_change(lf_frame *frame) {
    (void)frame;
    return LF_DONE;
}

#define OP(constant, name, ...) extern const lf_op_record lf_record_of_##name;
#define MODIFIER(...)
#include "program/ops.def"

/* The first three functions are required, and the optional ones follow by name. */
#define LF_RECORD(name, admit, call, ...)                                                          \
    const lf_op_record lf_record_of_##name = {admit, call, __VA_ARGS__};                           \
    static_assert(sizeof(LF_FIRST(__VA_ARGS__, 0)(NULL)) == sizeof(lf_outcome), "it predicts")
#define LF_FIRST(first, ...) first

#endif

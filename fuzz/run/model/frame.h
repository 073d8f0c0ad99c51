/* The state of a step, which belongs to the thread that runs it. */
#ifndef LISTFUZZ_FRAME_H
#define LISTFUZZ_FRAME_H

#include "run/model/faults.h"
#include "run/model/model.h"

/* One running step. */
typedef struct lf_frame {
    lf_call call;
    const lf_step *step;
    const lf_rule *rule;
    struct lf_frame *outer; /* the step in whose callback this one runs */
    lf_event *event;        /* in the trace, or NULL */
    lf_list *list, *source;
    bool is_in_thread; /* of a join */

    /* Worked out before the call. */
    lf_range range;          /* where the op acts */
    lf_index wanted;         /* the capacity that it asks for, if more than its length */
    size_t weight;           /* of the lists that it walks */
    lf_status refusal;       /* the error that its arguments deserve, or LF_OK */
    bool absurd;             /* its size or hint is one for which there can be no memory */
    bool overflows;          /* even its number of items is too large for the subject's indexes */
    bool vague;              /* it walks lists too deep or cyclic to have one right answer */
    bool unpredictable;      /* it runs code that the model knows nothing of */
    lf_callable_id callable; /* that it calls, or whose result it uses */

    /* The operands that the harness holds. */
    bool holds_item;
    lf_id decoy;
    lf_id *fresh;
    lf_index handed_over; /* how many of the fresh ones the subject now owns */

    /* What happened. */
    bool calling;
    bool adopted;   /* the model took over what the lists held in the middle of the call */
    bool disturbed; /* a callback ran a step that may bear on the outcome */
    bool forced;    /* a callback gave an answer of the program's choosing */
    uint8_t deferrals;
    bool answered_error;
    bool changed_in_sort;
    bool interrupted;     /* it failed by a fault or a callback, so its failure contract applies */
    lf_contract contract; /* that the adapter has put in place of its rule's */
    const lf_id *old_ids; /* once `adopted`: what its list held before the call */
    lf_faults faults;
    lf_view before;
    lf_index source_capacity; /* before the call */
    void *handle;             /* of the list or iterator that it made */
    lf_list *made;
    lf_index number;
    unsigned char *out;
    const char *text;
    size_t text_length;
} lf_frame;

/* An `on` line, ready to fire. */
typedef struct lf_arm {
    lf_callback callback;
    uint32_t ordinal;
    int answer;
    uint32_t step;    /* its index in the program */
    uint32_t actions; /* how many follow it */
} lf_arm;

enum { LF_MAX_ARMS = 4 };

/* For one outermost step, and the steps that its callbacks run. */
typedef struct lf_thread_state {
    lf_frame *frame;  /* the innermost */
    uint32_t depth;   /* how many armed callbacks are open */
    bool calling_out; /* the outermost step is in a callable, or uses its result */
    lf_arm arms[LF_MAX_ARMS];
    size_t arm_count;
    uint32_t callbacks[LF_CALLBACKS]; /* how many there have been */
} lf_thread_state;

extern thread_local lf_thread_state lf_thread;

/* Adds an event to the trace. Returns NULL if there is no trace, or it is full. */
lf_event *lf_add_event(lf_event_kind kind);
/* Takes the functions that the subject is running for the outermost step. */
void lf_take_stack_of_step(lf_stack *stack);
/* In a traced call, notes where a callback acts or a fault fires, for triage. */
void lf_note_trigger(void);
/* Whether something may hold the buffer of the list that the step would change: an export, a
 * running call, or the result of an earlier one. */
bool lf_may_be_exported(const lf_frame *frame);
/* Whether the harness holds the step's fresh elements no longer, after a call with that status. */
bool lf_subject_takes(int status);

/* The subject now owns the next of the step's fresh elements. */
static inline void lf_hand_over_fresh(lf_frame *frame) {
    lf_model_unhold(frame->fresh[frame->handed_over++]);
}

/* The model must then adopt what the lists hold, instead of predicting it. */
static inline bool lf_outcome_is_open(const lf_frame *frame) {
    return frame->disturbed || frame->forced || frame->vague;
}

/* A sort may show the state (0, NULL, -1) while it runs. */
static inline bool lf_may_be_sorting(const lf_list *list) {
    return list->sorts > 0 || lf_thread.calling_out;
}

static inline bool lf_may_change(const lf_frame *frame, const lf_list *list) {
    return (list == frame->list && !lf_op_is(frame->call.op, LF_ONLY_READS)) ||
           (list == frame->source && lf_op_is(frame->call.op, LF_CHANGES_SOURCE));
}

/* The list that the step leaves behind, or NULL. */
static inline lf_list *lf_result_list(const lf_frame *frame) {
    return frame->made != NULL ? frame->made : frame->list;
}

static inline lf_iterator *lf_iterator_of(const lf_frame *frame) {
    return &lf_model.iterators[frame->call.iterator];
}

#endif

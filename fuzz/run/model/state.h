/* The state that outlasts a step. It is global because callbacks and allocations come back from the
 * subject with no context. What belongs to a step is in frame.h. */
#ifndef LISTFUZZ_STATE_H
#define LISTFUZZ_STATE_H

#include "program/abilities.h"
#include "program/step_key.h"
#include "program/trace.h"
#include "run/model/callee.h"
#include "run/model/progress.h"

#include <stdio.h>

/* For the life of the process: the subject under test, and what it can do. */
extern const lf_subject *lf_tested;
extern lf_abilities lf_tested_abilities;
extern lf_index lf_max_index;

/* Who is to hear of what happens. Any but the first two may be NULL. */
typedef struct lf_run_options {
    lf_progress *progress;
    void (*on_failure)(void); /* called once the verdict is in `progress`; must not return */
    uint8_t *features;        /* LF_FEATURES bytes, for the states reached */
    lf_trace *trace;
    lf_fate *fates; /* one for each step, all LF_NOT_REACHED at first */
    FILE *display;  /* shows each step and its list */
    /* A step is skipped if `avoids` says so. It is asked only about a step that is in one of the
     * circumstances which `suspects` has for its entry. */
    const lf_circumstances *suspects;
    bool (*avoids)(const lf_step_key *key);
    void (*on_reply)(const lf_reply *reply); /* of each call that has no modifier */
    /* For a reproducer, which has no program: acts for the arm at that place, and answers. */
    int (*act)(size_t arm);
    /* For a search, which tries a failing program again without this: see run/inspect.h. */
    bool defers_checks;
} lf_run_options;

extern lf_run_options lf_options;

/* For one program. */
typedef struct lf_program_state {
    const lf_program *program;
    lf_counters *counters;
    /* These two are those of the options, but not while a program is run again. */
    FILE *display;
    void (*on_reply)(const lf_reply *reply);
    /* It has steps that deal in objects, or an interpreter's threads. A callee may keep what it is
     * given, so an object may then have more owners than the model knows, and a lost reference
     * shows only as a leak. */
    bool calls_out;
    bool has_huge_number; /* among those objects */
    bool rehearsing;      /* no fault is armed, and no thread gives way */
    bool splits_counts;   /* see count_owners in nature.h */
    lf_place last_call;   /* where it last called out */
    size_t width;
    lf_name options[LF_MAX_OPTION_GROUPS];
    uint64_t options_digest;
    /* See strays.h. The subject adds to the digest all that it shows and that no model checks. */
    bool seeks_strays, fills_otherwise;
    uint64_t digest;
    lf_index absurd_length;   /* more items than this are over the allocator's cap */
    lf_index largest_literal; /* of the sizes that its steps have written out so far */
    uint64_t work;            /* the slots checked so far */
    bool defers_checks;
    bool thorough; /* check the dead and the guard bytes after every step, not only at the end */
} lf_program_state;

extern lf_program_state lf_running;

/* Whether the program has the first option of that group. */
static inline bool lf_has_default(size_t group) {
    return lf_running.options[group] == lf_tested_abilities.options[group].names[0];
}

bool lf_option_is_set(lf_name name);
/* In place of whichever its group had. */
void lf_set_option(lf_name name);
/* The option that an adapter or a reproducer names. Exits if there is none. */
lf_name lf_option_named(const char *text);

/* Whether the subject's elements are values, of which its lists hold copies. */
static inline bool lf_holds_values(void) {
    return lf_tested_abilities.nature.values != 0;
}

static inline void lf_note_fate(uint32_t step, lf_fate fate) {
    lf_running.counters->lacking += fate == LF_LACKING;
    lf_running.counters->too_large += fate == LF_OVER_A_LIMIT;
    if (lf_options.fates != NULL) {
        lf_options.fates[step] = fate;
    }
}

#endif

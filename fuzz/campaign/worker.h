/* A worker: a child of `run` in which libFuzzer searches. */
#ifndef LISTFUZZ_WORKER_H
#define LISTFUZZ_WORKER_H

#include "campaign/failure.h"
#include "campaign/input.h"
#include "campaign/sightings.h"
#include "campaign/spare.h"
#include "run/run.h"
#include "search/learner.h"
#include "search/steering.h"

enum { LF_MAX_INPUT_BYTES = 4096, LF_MAX_BAD_INPUTS = 1 << 16 };

/* What `run` and all its workers share. */
typedef struct lf_noticeboard {
    volatile bool stop;
    lf_steering steering;
    lf_sightings sightings;
    uint64_t bad_inputs[LF_MAX_BAD_INPUTS]; /* hashes of corpus files that fail; a set */
} lf_noticeboard;

/* From one worker to `run`, in shared memory that outlives it. */
typedef struct lf_worker_memory {
    lf_watched watched;
    uint32_t seed;
    bool has_predecessor; /* so that it may well fail too */
    /* These four pass to its successor. */
    lf_spare spare;
    lf_learner *learner; /* or NULL */
    uint64_t runs_left;  /* programs to make before it stops */
    int64_t credit;      /* for its scout */
    bool stopped;        /* by order, and not by a failure */
    lf_failure scouted;  /* unless this passed: what its scout found, which needs a close look */
    bool was_mutated;    /* the input, as opposed to loaded */
    size_t size;
    uint8_t input[LF_MAX_INPUT_BYTES];
    lf_attempt attempt;
} lf_worker_memory;

void lf_add_bad_input(lf_noticeboard *board, const uint8_t *bytes, size_t size);
/* The program that a dead worker, or its scout, really ran. */
void lf_last_input(const lf_worker_memory *dead, lf_input *input);

/* In the child. */
void lf_become_worker(lf_worker_memory *shared, lf_noticeboard *given);

/* For the engine's hooks. In a process that is no worker, they change nothing. */
void lf_worker_configure(lf_run_options *options);
lf_learner *lf_worker_learner(void);
uint32_t lf_worker_note_mutation(uint32_t seed);               /* returns the one to use */
bool lf_worker_begin_input(const uint8_t *bytes, size_t size); /* false: skip it */
void lf_worker_set_patience(const lf_program *program);
void lf_worker_end_input(const lf_program *program);

#endif

#include "run/model/faults.h"

#include "run/model/state.h"
#include "run/model/stop.h"
#include "run/model/turns.h"

static thread_local lf_faults *current;

lf_faults *lf_faults_swap(lf_faults *faults) {
    lf_faults *previous = current;
    current = faults;
    return previous;
}

void lf_pause_faults(void) {
    if (current != NULL) {
        current->pauses++;
    }
}

void lf_resume_faults(void) {
    if (current != NULL) {
        current->pauses--;
    }
}

void lf_note_unseen_allocation(size_t size) {
    if (current == NULL || current->pauses > 0) {
        return;
    }
    current->unseen++;
    /* The model would now blame the list for a size that it had no reason to refuse. */
    if (size > LF_ALLOCATION_CAP && lf_tested->survives_no_memory && lf_tested->calls == NULL &&
        lf_options.progress->place.refusal == LF_NO_MEMORY) {
        current = NULL;
        lf_adapter_mistake(LF_ALLOCATIONS_ESCAPE);
    }
}

bool lf_may_allocate(size_t size) {
    lf_take_turn();
    if (current == NULL) {
        return true;
    }
    /* A callee that is given a huge number may ask for that much bit by bit. */
    current->bytes += lf_running.has_huge_number && size <= LF_ALLOCATION_CAP ? size : 0;
    if (current->bytes > LF_ALLOCATION_CAP) {
        lf_stop_hog();
    }
    /* A subject that cannot take a refusal gets one only where the process would die anyway. */
    if (size > (size_t)LF_ALLOCATION_CAP << (lf_tested->survives_no_memory ? 0 : 4)) {
        lf_place *place = &lf_options.progress->place;
        current->refused = place->starved = place->oversized = true;
        return false;
    }
    const lf_fault fault = current->fault;
    if (current->pauses > 0) {
        return true;
    }
    lf_offer_turn();
    const uint32_t ordinal = ++current->allocations;
    if (ordinal != fault.ordinal && !(fault.onward && ordinal > fault.ordinal)) {
        return true;
    }
    if (lf_running.calls_out && !lf_tested->calls->may_fail()) {
        return true;
    }
    current->fired = true;
    lf_options.progress->place.fault_fired = lf_options.progress->place.starved = true;
    if (current->traced != NULL) {
        current->traced->fault_fired = true;
    }
    return false;
}

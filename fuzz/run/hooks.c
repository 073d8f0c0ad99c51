/* What the hooks of an array of values call. */
#include "run/model/ledger.h"
#include "run/model/stop.h"
#include "run/model/turns.h"

static lf_id identify_live(const void *element, const char *use) {
    lf_offer_turn();
    lf_id id;
    lf_violation violation;
    if (!lf_check_element_is_alive(use, lf_ledger_find(element, &id) && lf_is_alive(id),
                                   &violation)) {
        lf_fail(&violation, (lf_claim){.id = id});
    }
    return id;
}

lf_id lf_identify(const void *element) {
    return identify_live(element, "callbacks on a dead or damaged element");
}

static lf_object *counted(const void *element, const char *use) {
    if (!lf_tested->elements.counted) {
        lf_adapter_mistake("lf_element_copied and lf_element_dropped need `elements.counted`");
    }
    return &lf_objects[identify_live(element, use)];
}

void lf_element_copied(const void *element) {
    counted(element, "copies of a dead or damaged element")->tally++;
}

void lf_element_dropped(const void *element) {
    counted(element, "releases of a dead or damaged element")->tally--;
    if (lf_tested->reentrant && !lf_harness_is_releasing()) {
        lf_on_protocol(LF_ON_DESTROY);
    }
}

void lf_on_visit(const void *element) {
    lf_identify(element);
    lf_on_protocol(LF_ON_VISIT);
}

int lf_order(const void *left, const void *right) {
    const int64_t one = lf_objects[lf_identify(left)].value;
    const int64_t other = lf_objects[lf_identify(right)].value;
    return (one > other) - (one < other);
}

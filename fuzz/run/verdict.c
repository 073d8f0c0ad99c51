#include "run/verdict.h"

#include "program/text.h"
#include "run/model/frame.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

static uint8_t name_of(const lf_list *list) {
    const lf_frame *frame = lf_thread.frame;
    return frame != NULL && list == frame->made ? frame->call.target : lf_model_name_of(list);
}

/* Such as "element #3 (value 7)" or "list b". The result lasts until the next call. */
static const char *describe(lf_id id) {
    static char text[80];
    const lf_object *object = &lf_objects[id];
    if (id == 0) {
        return "a blank";
    }
    if (object->kind == LF_KIND_OBJECT) {
        snprintf(text, sizeof text, "object #%" PRIu32, id);
    } else if (object->kind != LF_KIND_LIST) {
        snprintf(text, sizeof text, "%selement #%" PRIu32 " (%s %" PRId64 ")",
                 lf_running.calls_out || lf_is_alive(id) ? "" : "dead ", id,
                 object->kind == LF_PLAIN ? "value" : lf_kind_names[object->kind], object->value);
    } else if (name_of(object->list) != LF_UNNAMED) {
        snprintf(text, sizeof text, "list %c", 'a' + name_of(object->list));
    } else {
        snprintf(text, sizeof text, "unnamed list #%" PRIu32, id);
    }
    return text;
}

static const char *describe_slot(const void *slot) {
    lf_id id;
    if (lf_running.calls_out && lf_thread.frame != NULL && lf_thread.frame->disturbed) {
        return *(void *const *)slot == NULL ? "NULL" : "a freed object, or one that holds such";
    }
    return lf_ledger_find(slot, &id) ? describe(id) : "bytes that are no element";
}

static void word_expected(const lf_violation *violation, const lf_claim *claim, char *text,
                          size_t room) {
    if (violation->check == LF_CHECK_DEAD_ELEMENT) {
        snprintf(text, room, "no %s", violation->quantity);
        return;
    }
    char about[90] = "";
    char index[32] = "";
    char value[80];
    const bool expects_object = claim->kind == LF_CLAIM_SLOT || claim->kind == LF_CLAIM_ITEM;
    const lf_id owner = claim->list_id != 0 || expects_object ? claim->list_id : claim->id;
    if (owner != 0) {
        snprintf(about, sizeof about, "%s: ", describe(owner));
    } else if (lf_thread.calling_out &&
               (claim->kind == LF_CLAIM_SHAPE || claim->kind == LF_CLAIM_BUFFER)) {
        snprintf(about, sizeof about, "its result: ");
    }
    if (violation->index >= 0) {
        snprintf(index, sizeof index, " %td", violation->index);
    }
    if (violation->check == LF_CHECK_INVARIANT) {
        snprintf(text, room, "%s%s holds", about, violation->quantity);
        return;
    }
    if (violation->check == LF_CHECK_LIVE_SLOTS) {
        snprintf(text, room, "%sslot%s holds a live element", about, index);
        return;
    }
    if (expects_object) {
        snprintf(value, sizeof value, "%s", describe(claim->id));
    } else if (claim->kind == LF_CLAIM_STATUS && violation->check == LF_CHECK_RESULT) {
        snprintf(value, sizeof value, "%s", lf_status_name((lf_status)violation->expected));
    } else {
        snprintf(value, sizeof value, "%" PRId64, violation->expected);
    }
    snprintf(text, room, "%.50s%.50s%.12s %.2s %.42s", about, violation->quantity, index,
             violation->relation, value);
}

static void record_claim(const lf_violation *violation, lf_claim claim, lf_trace *trace) {
    const lf_frame *frame = lf_thread.frame;
    claim.event = frame != NULL && frame->event != NULL ? (size_t)(frame->event - trace->events)
                                                        : trace->count;
    if (frame != NULL && frame->calling) {
        /* Either an armed callback has just been entered, or the call is somewhere inside. */
        const bool entering = trace->events[trace->count - 1].kind == LF_EVENT_ENTER;
        claim.event = entering ? trace->count - 1 : claim.event;
        claim.mid_call = !entering;
    }
    claim.list = claim.list_id != 0 ? name_of(lf_as_list(claim.list_id)) : LF_UNNAMED;
    claim.index = violation->index;
    claim.value = lf_as_list(claim.id) == NULL ? lf_objects[claim.id].value : 0;
    if (claim.relation[0] == '\0') {
        snprintf(claim.relation, sizeof claim.relation, "%s", violation->relation);
        claim.expected = violation->expected;
    }
    trace->claim = claim;
}

static void word_actual(const lf_violation *violation, const lf_claim *claim, lf_found found,
                        char *text, size_t room) {
    if (found.slot != NULL) {
        found.text = describe_slot(found.slot);
    } else if (violation->check == LF_CHECK_DEAD_ELEMENT && claim->id != 0) {
        found.text = describe(claim->id);
    }
    if (found.text != NULL) {
        snprintf(text, room, "%s", found.text);
        for (char *at = text; *at != '\0';
             at++) { /* it may be an adapter's, and is one line here */
            *at = iscntrl((unsigned char)*at) ? ' ' : *at;
        }
    } else {
        snprintf(text, room, "%" PRId64, violation->actual);
    }
}

static const char *manner_of_wrong_status(const lf_violation *violation) {
    return violation->relation[0] == '!'  ? "bad-call"
           : violation->expected == LF_OK ? "refused"
           : violation->actual == LF_OK   ? "accepted"
                                          : "wrong-error";
}

/* Different defects tend to fail one check in different ways. The commonest has no word. Only the
 * first word of the result counts. */
static const char *manner_of(const lf_violation *violation, const lf_claim *claim) {
    const bool too_low = violation->actual < violation->expected;
    switch (violation->check) {
    case LF_CHECK_RESULT:
        return claim->kind == LF_CLAIM_STATUS ? manner_of_wrong_status(violation) : "";
    case LF_CHECK_CONTENTS:
        return claim->kind == LF_CLAIM_SIZE ? "size" : "";
    case LF_CHECK_SIZE_BOUNDS:
        return violation->actual < 0 ? "negative" : "";
    case LF_CHECK_OWNER_COUNT:
        return too_low ? "too-few" : "";
    case LF_CHECK_CAPACITY_BOUND:
        return too_low ? "too-small" : "";
    case LF_CHECK_DEAD_ELEMENT:
        return violation->quantity; /* "callbacks on...", "releases of..." */
    default:
        return "";
    }
}

void lf_pass_verdict(const lf_violation *violation, lf_claim claim, lf_found found) {
    lf_faults_swap(NULL);
    lf_verdict *verdict = &lf_options.progress->verdict;
    const char *manner = manner_of(violation, &claim);
    snprintf(verdict->manner, sizeof verdict->manner, "%.*s", (int)strcspn(manner, " "), manner);
    word_actual(violation, &claim, found, verdict->actual, sizeof verdict->actual);
    word_expected(violation, &claim, verdict->expected, sizeof verdict->expected);
    if (found.expected != NULL) {
        snprintf(verdict->expected, sizeof verdict->expected, "%s", found.expected);
    }
    const int64_t capacity =
        violation->check == LF_CHECK_BUFFER_SIZE ? violation->expected : violation->actual;
    verdict->capacity_grew = lf_thread.frame != NULL && capacity > lf_thread.frame->before.capacity;
    verdict->check = violation->check;
    snprintf(verdict->invariant, sizeof verdict->invariant, "%s",
             violation->check == LF_CHECK_INVARIANT ? violation->quantity : "");
    verdict->failed = true;
    if (lf_options.trace != NULL) {
        record_claim(violation, claim, lf_options.trace);
    }
    lf_options.on_failure();
}

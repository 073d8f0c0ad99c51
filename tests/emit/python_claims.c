/* Stands in for a broken interpreter, which the tests lack. Into the current folder it writes a
 * script for each claim below: true-N.py must pass on a sound one, and false-N.py must not. */
#include "reproducer/writer.h"
#include "subjects/cpython/command.h"

const char *python_command[] = {"env", "it's\nimport os", NULL};
const char *confined_command[] = {NULL};

static lf_trace trace;

/* Each follows `new a 2`, which makes the elements 1 and 2 and the list 3, and then one more op. */
static const struct { /* NOLINT(clang-analyzer-optin.performance.Padding): in reading order */
    lf_op op;
    lf_claim claim;
    bool holds;
} cases[] = {
    {LF_OP_REVERSE, {LF_CLAIM_SHAPE}, true},
    {LF_OP_REVERSE, {LF_CLAIM_LENGTH}, true},
    {LF_OP_REVERSE, {LF_CLAIM_BUFFER}, true},
    {LF_OP_REVERSE, {LF_CLAIM_BLANK}, true},
    {LF_OP_REVERSE, {LF_CLAIM_SLOT_ALIVE}, true},
    {LF_OP_REVERSE, {LF_CLAIM_NO_LEAK}, true},
    {LF_OP_REVERSE, {LF_CLAIM_OWNERS, .id = 1}, true},
    {LF_OP_REVERSE, {LF_CLAIM_OWNERS, .id = 3}, true},
    {LF_OP_REVERSE, {LF_CLAIM_SLOT, .id = 1, .index = 1}, true},
    {LF_OP_REVERSE, {LF_CLAIM_SLOT, .id = 1, .index = 0}, false},
    {LF_OP_REVERSE, {LF_CLAIM_CAPACITY, .relation = "==", .expected = 2}, true},
    {LF_OP_REVERSE, {LF_CLAIM_CAPACITY, .relation = ">=", .expected = 3}, false},
    {LF_OP_POP, {LF_CLAIM_SIZE, .relation = "==", .expected = 1}, true},
    {LF_OP_POP, {LF_CLAIM_SIZE, .relation = "==", .expected = 2}, false},
    {LF_OP_POP, {LF_CLAIM_COPIES, .id = 1, .expected = 1}, true},
    {LF_OP_POP, {LF_CLAIM_COPIES, .id = 2, .expected = 1}, false},
    {LF_OP_POP, {LF_CLAIM_ITEM, .id = 2}, true},
    {LF_OP_POP, {LF_CLAIM_ITEM, .id = 1}, false},
    {LF_OP_COUNT, {LF_CLAIM_NUMBER, .expected = 1}, true},
    {LF_OP_COUNT, {LF_CLAIM_NUMBER, .expected = 0}, false},
    {LF_OP_REPR, {LF_CLAIM_CHARACTER, .index = 1, .expected = '0'}, true},
    {LF_OP_REPR, {LF_CLAIM_CHARACTER, .index = 6, .expected = ']'}, false},
    {LF_OP_SORT, {LF_CLAIM_STATUS, .relation = "==", .expected = LF_OK}, true},
    {LF_OP_SORT, {LF_CLAIM_STATUS, .relation = "==", .expected = LF_FAILED}, false},
    {LF_OP_SORT, {LF_CLAIM_STATUS, .relation = "==", .expected = LF_MODIFIED}, false},
};

int main(void) {
    lf_call *first = &trace.events[0].call;
    *first = lf_blank_call(LF_OP_NEW, 0);
    first->target = 0;
    first->numbers[0] = (lf_bound){true, 2};
    first->fresh_count = 2;
    first->first_fresh = 1;
    first->made_id = 3;
    first->returned = true;
    trace.count = 2;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        lf_call *second = &trace.events[1].call;
        *second = lf_blank_call(cases[i].op, 1);
        second->list = 0;
        second->returned = true;
        trace.claim = cases[i].claim;
        trace.claim.event = 1;
        char name[32];
        snprintf(name, sizeof name, "%s-%zu.py", cases[i].holds ? "true" : "false", i);
        FILE *out = fopen(name, "w");
        if (out == NULL || listfuzz_writer.write(out, &trace, name) != NULL || fclose(out) != 0) {
            return 1;
        }
    }
    return 0;
}

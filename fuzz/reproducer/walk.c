#include "reproducer/walk.h"

#include "reproducer/support.h"

#include <ctype.h>
#include <string.h>

typedef struct walk {
    const lf_table *table;
    const lf_trace *trace;
    lf_claim claim;
    lf_scope file;
    size_t last_step; /* the event of the last outermost call */
    uint32_t live;    /* a bit for each name that may be bound */
    unsigned actions, threads;
    unsigned parts; /* of the join that is being written */
    lf_buffer all_actions;
} walk;

/* A claim of each kind is the phrase $claim_KIND. */
static const char *const claim_kinds[LF_CLAIM_NO_LEAK + 1] = {
    "none",      "shape",     "length", "buffer",   "size",    "capacity", "blank",    "slot",
    "alive",     "copies",    "owners", "status",   "number",  "item",     "any_item", "character",
    "untouched", "constants", "steady", "exported", "exports", "sound",    "outcome",  "no_leak"};

/* Expands a template, less the lines that come out blank. */
static void write_lines(FILE *out, const lf_scope *scope, const char *template) {
    lf_buffer text;
    lf_expand(lf_buffer_open(&text), scope, template);
    const char *line = lf_buffer_text(&text);
    for (size_t length; *line != '\0'; line += length + (line[length] == '\n')) {
        length = strcspn(line, "\n");
        if (strspn(line, " ") < length) {
            fprintf(out, "%.*s\n", line[0] == '\f' ? 0 : (int)length, line);
        }
    }
    lf_buffer_discard(&text);
}

bool lf_has_actions(const lf_trace *trace, size_t call) {
    return call + 1 < trace->count && trace->events[call + 1].kind == LF_EVENT_ENTER &&
           trace->events[call + 1].depth == trace->events[call].depth;
}

bool lf_races(const lf_trace *trace) {
    bool found = false;
    for (size_t i = 0; i < trace->count; i++) {
        found |= trace->events[i].kind == LF_EVENT_THREAD;
    }
    return found;
}

lf_claim lf_claim_despite_threads(const lf_trace *trace) {
    const lf_claim claim = trace->claim;
    const lf_claim_kind kind = claim.kind;
    const bool is_in_thread = claim.event < trace->count && trace->events[claim.event].depth > 0;
    const bool is_of_list = kind == LF_CLAIM_SHAPE || kind == LF_CLAIM_LENGTH ||
                            kind == LF_CLAIM_BUFFER || kind == LF_CLAIM_SLOT_ALIVE ||
                            kind == LF_CLAIM_SOUND;
    const bool holds = (is_of_list && !is_in_thread && claim.list != LF_UNNAMED) ||
                       kind == LF_CLAIM_OWNERS || kind == LF_CLAIM_NO_LEAK ||
                       kind == LF_CLAIM_ANY_ITEM ||
                       (kind == LF_CLAIM_STATUS && claim.expected == LF_BAD_CALL) ||
                       (kind == LF_CLAIM_OUTCOME && trace->outcomes[0] != '\0');
    return holds || !lf_races(trace) ? claim : (lf_claim){0};
}

/* The number of the variable that the call assigns to, or LF_NAMES. */
static unsigned variable_bound_by(const lf_call *call) {
    const bool in_place = lf_op_is(call->op, LF_NESTS) ||
                          (lf_op_has_role(call->op, LF_ROLE_TIMES) && call->target == LF_UNNAMED);
    const uint8_t list = in_place ? call->list : call->target;
    if (lf_op_is(call->op, LF_MAKES_ITERATOR | LF_SPENDS_ITERATOR | LF_GIVES_UP) &&
        call->iterator != LF_UNNAMED) {
        return call->iterator;
    }
    return list != LF_UNNAMED ? LF_ITERATOR_NAMES + list : LF_NAMES;
}

static const char *moment_of_claim(const lf_claim *claim, const lf_call *call) {
    if (claim->mid_call) {
        const bool fills = lf_op_is(call->op, LF_FILLS_SLOTS) &&
                           (lf_op_is(call->op, LF_MAKES_LIST) || call->fresh_count > 0);
        return fills ? "before_filling" : "in_callbacks";
    }
    const bool is_about_result =
        claim->kind == LF_CLAIM_STATUS || claim->kind == LF_CLAIM_NUMBER ||
        claim->kind == LF_CLAIM_ITEM || claim->kind == LF_CLAIM_ANY_ITEM ||
        claim->kind == LF_CLAIM_CHARACTER ||
        (claim->kind == LF_CLAIM_STEADY &&
         lf_op_is(call->op, LF_GIVES_ITEM | LF_CALLS_OUT | LF_USES_RESULT));
    return is_about_result ? "on_return" : "after_releases";
}

/* `before`, unless it is NULL, gets what must be done before the threads start. */
static void write_call(walk *self, FILE *out, FILE *before, const lf_scope *outer, size_t index) {
    const lf_event *event = &self->trace->events[index];
    const lf_call *call = &event->call;
    const bool is_plain = event->depth == 0 && !lf_has_actions(self->trace, index);
    lf_scope scope = {outer, (const lf_phrase[]){{"line", self->table->lines[call->op]}, {0}}};
    lf_set_call_values(&scope, call, &self->claim);
    if (self->table->add_values != NULL) {
        self->table->add_values(&scope, self->trace, call);
    }
    lf_set(&scope, "event", "%zu", index);
    /* The model has vouched for the status of such a call, so a mended list gives the same. */
    lf_set_if(&scope, "settled", is_plain && index < self->last_step && !call->fault_fired);
    if (self->claim.event == index) {
        lf_set(&scope, "claimed", "%s", moment_of_claim(&self->claim, call));
    }
    if (before != NULL) {
        lf_set(&scope, "part", "%u", self->parts++);
        lf_expand(before, &scope, "$hoisted\n");
    }
    lf_expand(out, &scope, "$call\n");
    lf_scope_free(&scope);

    lf_set_if(&self->file, "after_fault", call->fault_fired);
    lf_set_if(&self->file, "after_nesting", lf_op_is(call->op, LF_NESTS));
    lf_set_if(&self->file, "keeps_a_result",
              lf_op_is(call->op, LF_CALLS_OUT) && !lf_op_is(call->op, LF_USES_RESULT));
    const unsigned bound = variable_bound_by(call);
    if (bound < LF_NAMES) {
        lf_set_word(&self->file, bound < LF_ITERATOR_NAMES ? "iterators" : "lists",
                    lf_variable(bound));
        /* A mended list may not run the callback that frees a name, or run one that binds it. */
        const bool is_freed = is_plain && lf_op_is(call->op, LF_GIVES_UP | LF_SPENDS_ITERATOR);
        self->live = is_freed ? self->live & ~(1U << bound) : self->live | 1U << bound;
    }
}

/* Writes the function for the callback that is entered at `index`, and the line that arms it.
 * `earlier` is the ordinal of the step's last action for the same callback, or 0. */
static void write_action(walk *self, FILE *out, FILE *arms, size_t index, uint32_t earlier) {
    static const char *const answers[] = {"NATURAL", "TRUE", "FALSE", "NOT_IMPLEMENTED", "ERROR"};
    const lf_event *events = self->trace->events;
    const lf_event *enter = &events[index];
    lf_scope scope = {.outer = &self->file};
    const bool is_thread = enter->kind == LF_EVENT_THREAD;
    lf_set_if(&scope, "in_callback", true);
    lf_set_if(&scope, "in_thread", is_thread);
    lf_buffer calls;
    lf_buffer_open(&calls);
    for (size_t i = index + 1; i < self->trace->count && events[i].depth > enter->depth; i++) {
        if (events[i].kind == LF_EVENT_CALL && events[i].depth == enter->depth + 1) {
            write_call(self, calls.stream, is_thread ? arms : NULL, &scope, i);
            if (variable_bound_by(&events[i].call) < LF_NAMES) {
                lf_set_word(&scope, "rebound", lf_variable(variable_bound_by(&events[i].call)));
            }
        }
    }
    lf_set_from(&scope, "calls", &calls);
    if (is_thread) {
        lf_set(&scope, "side", "%u", self->threads % LF_THREADS + 1);
        lf_set(&scope, "number_of_thread", "%u", ++self->threads);
        lf_expand(out, &scope, "$thread\n");
        lf_scope_free(&scope);
        return;
    }
    write_lines(lf_buffer_open(&calls), &scope, "$calls");
    const size_t length = strcspn(lf_buffer_text(&calls), "\n");
    lf_set(&scope, "only_line", "%.*s", calls.size == length + 1 ? (int)length : 0, calls.data);
    lf_buffer_discard(&calls);
    lf_set(&scope, "function", "action_%u", ++self->actions);
    lf_set(&scope, "callback", "%s", lf_callback_name(enter->callback));
    lf_set(&scope, "ordinal", "%u", (unsigned)enter->ordinal);
    lf_set(&scope, "idle_calls", "%u", (unsigned)(enter->ordinal - earlier - 1));
    lf_set(&scope, "answer", "%s", answers[enter->answer]);
    lf_set_if(&scope, "queued", earlier > 0);
    lf_set_if(&scope, "claimed", self->claim.event == index);
    lf_expand(out, &scope, "$action\n");
    lf_expand(arms, &scope, "$arm\n");
    lf_scope_free(&scope);
}

/* The lists that the steps of the threads name, in the order of their names. */
static void set_shared_lists(lf_scope *scope, const lf_event *first, const lf_event *end) {
    for (uint8_t name = 0; name < LF_LIST_NAMES; name++) {
        for (const lf_event *event = first; event < end; event++) {
            const lf_call *call = &event->call;
            if (event->kind == LF_EVENT_CALL &&
                (call->list == name || call->source == name || call->target == name)) {
                lf_set_word(scope, "shared_lists", lf_variable(LF_ITERATOR_NAMES + name));
            }
        }
    }
}

/* An outermost call, with all that happened inside it. Ordinals count through nested calls too, so
 * every action is armed before the outermost one. */
static void write_step(walk *self, FILE *out, size_t index) {
    const lf_event *events = self->trace->events;
    uint32_t ordinals[LF_CALLBACKS] = {0};
    lf_buffer actions;
    lf_buffer arms;
    lf_buffer_open(&actions);
    lf_buffer_open(&arms);
    uint32_t chances = 0;
    size_t i = index + 1;
    for (self->parts = 0;
         i < self->trace->count && (events[i].kind != LF_EVENT_CALL || events[i].depth > 0); i++) {
        if (events[i].kind == LF_EVENT_THREAD) {
            write_action(self, actions.stream, arms.stream, i, 0);
            chances = events[i].ordinal > chances ? events[i].ordinal : chances;
            lf_set_if(&self->file, "after_action", true);
        } else if (events[i].kind == LF_EVENT_ENTER) {
            write_action(self, actions.stream, arms.stream, i, ordinals[events[i].callback]);
            ordinals[events[i].callback] = events[i].ordinal;
            lf_set_if(&self->file, "after_action", true);
        }
    }
    fputs(lf_buffer_text(&actions), self->all_actions.stream);
    lf_scope scope = {.outer = &self->file};
    lf_set_from(&scope, "actions", &actions);
    lf_set_from(&scope, "arms", &arms);
    if (lf_op_is(events[index].call.op, LF_JOINS)) {
        lf_set(&scope, "first_thread", "%u", self->threads - 1);
        lf_set(&scope, "second_thread", "%u", self->threads);
        lf_set(&scope, "chances", "%u", (unsigned)(2 * chances + 4));
        set_shared_lists(&scope, &events[index], &events[i]);
    }
    write_call(self, out, NULL, &scope, index);
    lf_scope_free(&scope);
}

static void set_claim_and_headline(walk *self, const char *headline) {
    const int64_t status = self->claim.expected;
    const bool is_error = status >= LF_NO_MEMORY && status <= LF_EXHAUSTED;
    if (self->claim.kind == LF_CLAIM_STATUS && status == LF_FAILED) {
        memcpy(self->claim.relation, "!=", sizeof "!="); /* any error will do */
    }
    lf_set(&self->file, "expected_status", "%s",
           self->table->statuses[is_error ? status - LF_NO_MEMORY + 1 : 0]);
    lf_set(&self->file, "claim_kind", "%s", claim_kinds[self->claim.kind]);
    lf_set_if(&self->file, "races", lf_races(self->trace));
    lf_buffer outcomes;
    lf_buffer_open(&outcomes);
    for (const char *at = self->trace->outcomes;
         self->claim.kind == LF_CLAIM_OUTCOME && *at != '\0'; at += strcspn(at, "\n") + 1) {
        fprintf(outcomes.stream, "%s\"%.*s\",", at > self->trace->outcomes ? "\n" : "",
                (int)strcspn(at, "\n"), at);
    }
    lf_set_from(&self->file, "outcomes", &outcomes);
    lf_set_if(&self->file, "claimed_at_end", self->claim.event == self->trace->count);
    /* A line break would end the comment that holds it, and make code of the rest. */
    int length = 0;
    while (!iscntrl((unsigned char)headline[length])) {
        length++;
    }
    lf_set(&self->file, "headline", "%.*s", length, headline);
}

const char *lf_write_trace(FILE *out, const lf_scope *language, const lf_table *table,
                           const lf_trace *trace, lf_claim claim, const char *headline) {
    const lf_scope subject = {language, table->phrases};
    char phrase[32];
    snprintf(phrase, sizeof phrase, "$claim_%s", claim_kinds[claim.kind]);
    walk self = {table, trace, claim.kind != LF_CLAIM_NONE ? claim : (lf_claim){.event = SIZE_MAX}};
    self.file = (lf_scope){&subject, (const lf_phrase[]){{"claim", phrase}, {0}}};
    for (size_t i = 0; i < trace->count; i++) {
        const lf_event *event = &trace->events[i];
        if (event->kind == LF_EVENT_CALL && table->lines[event->call.op] == NULL) {
            static char refusal[96];
            snprintf(refusal, sizeof refusal, "the subject's lines.c has no row for `%s`",
                     lf_ops[event->call.op].name);
            return refusal;
        }
        self.last_step = event->kind == LF_EVENT_CALL && event->depth == 0 ? i : self.last_step;
    }
    set_claim_and_headline(&self, headline);
    lf_set_trace_values(&self.file, trace, &self.claim);

    lf_buffer text;
    lf_buffer_open(&text);
    lf_buffer_open(&self.all_actions);
    for (size_t i = 0; i < trace->count; i++) {
        if (trace->events[i].kind == LF_EVENT_CALL && trace->events[i].depth == 0) {
            write_step(&self, text.stream, i);
        }
    }
    lf_set_from(&self.file, "steps", &text);
    lf_set_from(&self.file, "all_actions", &self.all_actions);
    for (unsigned name = 0; name < LF_NAMES; name++) {
        if (self.live >> name & 1) {
            lf_set_word(&self.file, name < LF_ITERATOR_NAMES ? "live_iterators" : "live_lists",
                        lf_variable(name));
        }
    }
    write_lines(lf_buffer_open(&text), &self.file, "$body");
    lf_set(&self.file, "code", "%s", lf_buffer_text(&text));
    lf_choose_support(&self.file, table->support, text.data);
    write_lines(out, &self.file, "$head");
    lf_expand(out, &self.file, "$support$code");
    lf_buffer_discard(&text);
    lf_scope_free(&self.file);
    return NULL;
}

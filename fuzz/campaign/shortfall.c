#include "campaign/shortfall.h"

#include "campaign/files.h"

#include <err.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LINES_NAMED = 4 };

/* The last folder on the path that has a meaning in a corpus decides. */
static bool leads_to_regressions(const char *path) {
    bool found = false;
    for (size_t length; path[length = strcspn(path, "/")] != '\0'; path += length + 1) {
        const lf_words name = lf_say("%.*s", (int)length, path);
        found = strcmp(name.text, "regressions") == 0 ||
                (found && strcmp(name.text, "seeds") != 0 && strcmp(name.text, "known") != 0);
    }
    return found;
}

bool lf_is_regression(const char *path) {
    /* Only the folder is resolved, since the file may be a link to one elsewhere. */
    char *folder = lf_format("%.*s.", (int)(basename(path) - path), path);
    char *resolved = realpath(folder, NULL);
    const bool found = leads_to_regressions(path) ||
                       (resolved != NULL && strcmp(basename(resolved), "regressions") == 0);
    free(resolved);
    free(folder);
    return found;
}

static bool is_required(const lf_step *step) {
    return !step->optional && !lf_is_modifier(step->op);
}

static bool was_skipped(lf_fate fate) {
    return fate == LF_SKIPPED || fate == LF_DECLINED;
}

/* A regression is there to show that one defect stays away, so none of it may be left out, and its
 * last step, which is the one that failed, must find something to act on. */
static bool ran_in_full(const char *path, const lf_program *program, const lf_fate *fates) {
    for (size_t i = 0; i < program->count; i++) {
        const lf_step *step = &program->steps[i];
        const bool is_idle = was_skipped(fates[i]) && i + 1 == program->count;
        if (!step->optional && (fates[i] == LF_OVER_A_LIMIT || is_idle)) {
            fprintf(stderr, "%s:%" PRIu32 ": this step of a regression was left out, because %s\n",
                    path, step->line,
                    is_idle ? "it has nothing to act on, or the subject forbids it"
                            : "it is over a limit on sizes or on `on` lines");
            return false;
        }
    }
    return true;
}

static void note_lines(lf_words *notes, const lf_program *program, const lf_fate *fates) {
    size_t count = 0;
    for (size_t i = 0; i < program->count; i++) {
        const lf_step *step = &program->steps[i];
        const bool is_dud = lf_is_modifier(step->op) && fates[i] == LF_NOT_REACHED;
        if ((is_dud || was_skipped(fates[i])) && !step->optional && count++ < MOST_LINES_NAMED) {
            lf_add_words(notes, "; the `%s` on line %" PRIu32 " %s", lf_ops[step->op].name,
                         step->line,
                         is_dud                    ? "did not fire"
                         : fates[i] == LF_DECLINED ? "was skipped as not supported"
                                                   : "was skipped as idle or forbidden");
        }
    }
    if (count > MOST_LINES_NAMED) {
        lf_add_words(notes, ", and %zu more such lines", count - MOST_LINES_NAMED);
    }
}

static void write_notes(lf_words *notes, const lf_input *input, const lf_trial *trial) {
    const lf_counters *counters = trial->counters;
    if (counters->lacking > 0) {
        lf_add_words(notes, "; %" PRIu64 " left out that %s lacks", counters->lacking,
                     lf_tested->name);
    }
    if (counters->too_large > 0) {
        lf_add_words(notes, "; %" PRIu64 " left out as too large", counters->too_large);
    }
    if (input->kind != LF_TEXT_FILE && lf_count_declined(counters) > 0) {
        lf_add_words(notes, "; %" PRIu64 " skipped as not supported", lf_count_declined(counters));
    }
    if (input->program.unknown_steps > 0) {
        lf_add_words(notes, "; %zu left out that this release does not know",
                     input->program.unknown_steps);
    }
    if (input->kind == LF_TEXT_FILE) {
        note_lines(notes, &input->program, trial->fates);
    } else if (input->kind == LF_NOTE_FILE) {
        lf_add_words(notes, "; read as bytes, since its text is no program");
    }
}

/* Such as a text program whose steps are all commented out. */
static bool has_only_comments(const char *path, const lf_input *input) {
    return input->kind == LF_NOTE_FILE && !lf_is_named_as_a_note(path) &&
           lf_count_lines((const char *)input->bytes, input->size).others == 0;
}

/* Bytes may hold anything. But text says what its author wanted tested, and so does a place among
 * the regressions. */
bool lf_ran_as_written(const char *path, const lf_input *input, const lf_trial *trial,
                       lf_words *notes) {
    const lf_program *program = &input->program;
    const lf_text_problem *lack = &input->parse.lack;
    const bool is_text = input->kind == LF_TEXT_FILE;
    const bool is_regression = input->kind != LF_NOTE_FILE && lf_is_regression(path);
    *notes = (lf_words){""};
    write_notes(notes, input, trial);
    fflush(stdout);
    if (lack->line != 0) {
        fprintf(stderr, "%s:%zu: %s\n", path, lack->line, lack->message);
    } else if (trial->counters->cut_short > 0) {
        warnx("%s is over the limit on total work, and stopped after %" PRIu64 " steps", path,
              trial->counters->steps);
    } else if (is_regression && program->unknown_steps > 0) {
        warnx("%s has steps that this release does not know", path);
    } else if (has_only_comments(path, input) && lf_is_regression(path)) {
        warnx("%s has no step, only blanks and comments; if it is bytes, keep what `show` prints",
              path);
    } else if ((is_text || is_regression) && !lf_any_step(program, lf_is_outermost)) {
        warnx("%s has no step that calls the list", path);
    } else if (trial->counters->steps == 0 &&
               (is_regression || (is_text && lf_any_step(program, is_required)))) {
        warnx("none of the steps of %s ran%s", path, notes->text);
    } else {
        return !is_text || !is_regression || ran_in_full(path, program, trial->fates);
    }
    return false;
}

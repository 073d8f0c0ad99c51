#include "campaign/summary.h"

#include "campaign/files.h"
#include "campaign/process.h"
#include "campaign/reach.h"
#include "reproducer/writer.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    OPS_PER_LINE = 4,
    OP_COLUMN = 22,
    FAULTS_TO_JUDGE_BY = 100,
    MOST_NAMED = 40,
    MOST_NAMED_BY_DEFAULT = 6
};

static bool progress_is_showing;

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

/* ---- While it runs ---- */

static void clear_progress(void) {
    if (progress_is_showing) {
        fputs("\r\033[K", stderr);
        progress_is_showing = false;
    }
}

void lf_announce(const char *format, ...) {
    clear_progress();
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    fflush(stdout);
}

void lf_note(lf_campaign *campaign, const char *format, ...) {
    lf_buffer line;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(lf_buffer_open(&line), format, arguments);
    va_end(arguments);
    lf_announce("%s", lf_buffer_text(&line));
    fprintf(campaign->notes.stream, "%s\n", line.data);
    lf_buffer_text(&campaign->notes);
    lf_buffer_discard(&line);
}

void lf_announce_finding(const lf_finding *finding) {
    lf_announce("%s finding: %s", finding->known ? "known" : "new", finding->headline.text);
}

void lf_print_start(const lf_campaign *campaign) {
    const lf_plan *plan = campaign->plan;
    printf("fuzzing %s%s%s with %u job%s, seed %" PRIu32 "\n", lf_tested->name,
           lf_tested->version ? " " : "", lf_tested->version ? lf_tested->version() : "",
           plan->jobs, plural(plan->jobs), plan->seed);
    const char *heading = "left out, because the subject lacks them:";
    for (lf_op op = 0; op < LF_OPS; op++) {
        if (!lf_tested_abilities.ops.has[op] && !lf_is_own_op(op) &&
            !lf_op_has_role(op, LF_ROLE_WIDTH) && !lf_op_has_role(op, LF_ROLE_OPTION) &&
            !lf_op_has_role(op, LF_ROLE_FORM) && !lf_op_is(op, LF_HAS_OBJECTS | LF_EXPORTS) &&
            lf_modules == NULL) {
            printf("%s %s", heading, lf_ops[op].name);
            heading = "";
        }
    }
    fputs(heading[0] == '\0' ? "\n" : "", stdout);
    fflush(stdout);
}

/* A terminal gets one line that changes; a log gets a new line now and then. */
void lf_print_progress(const lf_campaign *campaign, const lf_counters *so_far) {
    static double last;
    const bool terminal = isatty(STDERR_FILENO);
    const double elapsed = lf_now() - campaign->started;
    if (elapsed - last < (terminal ? 0.2 : 5 + last / 8)) {
        return;
    }
    last = elapsed;
    clear_progress();
    const size_t defects = lf_tally_findings(campaign->findings).new_defects;
    fprintf(stderr,
            "%4.0f s  %" PRIu64 " programs  %" PRIu64 " steps  %.0f steps/s  %zu new defect%s%s",
            elapsed, so_far->programs, so_far->steps, (double)so_far->steps / elapsed, defects,
            plural(defects), terminal ? "" : "\n");
    progress_is_showing = terminal;
}

/* ---- A defect ---- */

/* Takes over `path`. */
static void print_path(FILE *out, const char *before, char *path) {
    fputs(before, out);
    lf_print_quoted(out, path);
    free(path);
}

typedef struct places {
    char *findings, *corpus;
} places;

static void print_files(FILE *out, const places *in, const lf_finding *finding) {
    const char *signature = finding->signature.text;
    if (!finding->saved) {
        fputs("  Its folder could not be written, so keep the program above.\n", out);
        return;
    }
    print_path(out, "  report:   ", lf_format("%s/%s/report.txt", in->findings, signature));
    if (finding->no_reproducer == NULL) {
        print_path(
            out, "\n  code:     ",
            lf_format("%s/%s/reproducer.%s", in->findings, signature, listfuzz_writer.extension));
        if (finding->race_record.text[0] != '\0') {
            fprintf(out, "\n            which %s", finding->race_record.text);
        }
    } else {
        fprintf(out, "\n  code:     no confirmed reproducer: %s", finding->no_reproducer);
    }
    fputc('\n', out);
}

/* A file of that name may be there already, for another defect; it is then kept as a backup. */
#define COPY "install -Dm644 --backup=numbered -- "

static void print_command_to_excuse(FILE *out, const lf_campaign *campaign, const places *in,
                                    const lf_finding *leader) {
    fputs("  known:    for s in", out);
    for (const lf_finding *each = campaign->findings; each != NULL; each = each->next) {
        if (each->leader == leader && each->saved && each->reproduces) {
            fprintf(out, " %s", each->signature.text);
        }
    }
    print_path(out, "; do " COPY, lf_format("%s/", in->findings));
    print_path(out, "$s/program.ops ", lf_format("%s/known/", in->corpus));
    fputs("$s.ops; done\n", out);
}

static void print_commands(FILE *out, const lf_campaign *campaign, const places *in,
                           const lf_finding *leader) {
    const char *signature = leader->signature.text;
    print_path(out, "  replay:   ", lf_format("%s", campaign->plan->executable));
    fprintf(out, " replay --trace %s%s", lf_modules != NULL ? lf_module_option() : "",
            lf_modules != NULL ? " " : "");
    print_path(out, "", lf_format("%s/%s/program.ops", in->findings, signature));
    print_path(out, "\n  keep:     " COPY, lf_format("%s/%s/program.ops", in->findings, signature));
    print_path(out, " ", lf_format("%s/regressions/%s.ops", in->corpus, signature));
    fputc('\n', out);
    if (!leader->known && leader->reproduces) {
        print_command_to_excuse(out, campaign, in, leader);
    }
    if (campaign->plan->corpus == NULL) {
        print_path(out, "            and after either, run with --corpus ",
                   lf_format("%s", in->corpus));
        fputc('\n', out);
    }
}

static void print_finding(FILE *out, const places *in, const lf_finding *finding) {
    fprintf(out, "%s%s\n", finding->headline.text,
            finding->reproduces ? "" : " (DID NOT REPRODUCE)");
    lf_print_failure(out, &finding->failure, &finding->program);
    print_files(out, in, finding);
}

void lf_print_defect(FILE *out, const lf_campaign *campaign, const lf_finding *leader) {
    const lf_plan *plan = campaign->plan;
    const places in = {lf_format("%s%s/findings", plan->out[0] == '-' ? "./" : "", plan->out),
                       plan->corpus != NULL ? lf_format("%s", plan->corpus)
                                            : lf_format("corpus/%s", lf_tested->name)};
    print_finding(out, &in, leader);
    for (const lf_finding *each = campaign->findings; each != NULL; each = each->next) {
        for (size_t i = 0; each->leader == leader && i < each->regression_count; i++) {
            print_path(out, "  breaks:   ", lf_format("%s", each->regressions[i]));
            fputc('\n', out);
        }
    }
    for (const lf_finding *each = campaign->findings; each != NULL; each = each->next) {
        if (each->leader == leader && each != leader && each->saved) {
            fprintf(out, "  also as:  %s\n", each->signature.text);
        } else if (each->leader == leader && each != leader) {
            print_finding(out, &in, each);
        }
    }
    if (leader->saved) {
        print_commands(out, campaign, &in, leader);
    }
    free(in.corpus);
    free(in.findings);
}

/* ---- The whole ---- */

void lf_print_steering(FILE *out, const lf_campaign *campaign) {
    const char *separator = "To get past repeated findings, most of the search left out the "
                            "failing cases of: ";
    for (unsigned entry = 0; entry < LF_OPS + lf_callables_end; entry++) {
        const lf_circumstances suspect = campaign->noticeboard->steering.suspects[entry];
        if (suspect != 0) {
            fprintf(out, "%s%s%s", separator, lf_entry_name(entry),
                    suspect & LF_IN_ANY_CASE    ? ""
                    : suspect == LF_IN_A_THREAD ? " in a thread"
                    : suspect == LF_WITH_FAULT  ? " with a fault"
                    : suspect == LF_WITH_MISUSE ? " with misuse"
                    : suspect & LF_WITH_FAULT   ? " with a fault or a callback"
                                                : " with a callback");
            separator = ", ";
        }
    }
    fputs(separator[0] == ',' ? ".\n" : "", out);
}

static void print_declined(FILE *out, const lf_counters *totals) {
    const char *separator = "skipped as not supported: ";
    for (lf_op op = 0; op < LF_OPS; op++) {
        const uint64_t declined = totals->declined[op];
        if (declined > 0) {
            fprintf(out, "%s%" PRIu64 " of %" PRIu64 " %s%s", separator, declined,
                    declined + totals->ops[op], lf_ops[op].name,
                    totals->ops[op] == 0 ? " (SO IT WAS NOT TESTED)" : "");
            separator = ", ";
        }
    }
    fputs(separator[0] == ',' ? "\n" : "", out);
}

void lf_print_never_entered(FILE *out, const lf_campaign *campaign, size_t most) {
    size_t count = 0;
    for (const char *at = campaign->never_entered; at != NULL && *at != '\0';) {
        const int length = (int)strcspn(at, "\n");
        if (count++ < most) {
            fprintf(out, "%s %.*s", count == 1 ? "functions never entered:" : ",", length, at);
        }
        at += length + 1;
    }
    if (count > most) {
        fprintf(out, ", and %zu more, which summary.md lists", count - most);
    }
    fputs(count > 0 ? "\n" : "", out);
}

void lf_print_totals(FILE *out, const lf_campaign *campaign) {
    const lf_counters *totals = &campaign->totals;
    const lf_plan *plan = campaign->plan;
    const double seconds = lf_now() - campaign->started;
    fprintf(out,
            "%s: %" PRIu64 " programs, %" PRIu64
            " steps in %.1f s, %.0f steps/s, mean list length %.1f\n",
            lf_tested->name, totals->programs, totals->steps, seconds,
            (double)totals->steps / seconds,
            (double)totals->items / (double)(totals->steps + !totals->steps));
    fprintf(out, "loaded %zu inputs", campaign->loaded);
    if (plan->mode != LF_CHANGE) {
        fprintf(out, "; %zu are saved in %s%s", campaign->corpus_size,
                plan->mode == LF_BATCH ? plan->store : plan->out,
                plan->mode == LF_BATCH ? "" : "/corpus");
    }
    fputc('\n', out);
    if (totals->too_large + totals->cut_short > 0) {
        fprintf(out,
                "over the limits: %" PRIu64 " steps were left out, and %" PRIu64
                " programs cut short\n",
                totals->too_large, totals->cut_short);
    }
    if (lf_modules == NULL && totals->faults_armed >= FAULTS_TO_JUDGE_BY &&
        totals->faults_fired == 0) {
        fprintf(out,
                "None of the %" PRIu64
                " armed faults fired, so allocation failure was not tested.\n",
                totals->faults_armed);
    }
    print_declined(out, totals);
    lf_print_steering(out, campaign);
}

const char *lf_why_unfinished(const lf_campaign *campaign) {
    switch (campaign->ending) {
    case LF_UNDER_WAY:
        return "the run is incomplete: it is still going, or it was killed or could not write more";
    case LF_INTERRUPTED:
        return campaign->regressions_tried
                   ? "the run was interrupted"
                   : "the run was interrupted before all regressions were tried";
    case LF_BROKEN:
        return "the run failed, and is incomplete";
    case LF_COMPLETE:
        break;
    }
    return NULL;
}

lf_words lf_verdict_of(const lf_campaign *campaign) {
    const lf_tally tally = lf_tally_findings(campaign->findings);
    const char *unfinished = lf_why_unfinished(campaign);
    lf_words verdict = lf_say("%s", unfinished != NULL ? unfinished : "no new findings");
    if (tally.new_defects > 0) {
        verdict =
            lf_say("%zu new defect%s (%zu signature%s)%s%s", tally.new_defects,
                   plural(tally.new_defects), tally.new_signatures, plural(tally.new_signatures),
                   unfinished != NULL ? ", and " : "", unfinished != NULL ? unfinished : "");
    }
    if (tally.known_defects > 0) {
        lf_add_words(&verdict, ", %zu known", tally.known_defects);
    }
    return verdict;
}

static void print_op_counts(const lf_campaign *campaign) {
    int column = 0;
    for (lf_op op = 0; op < LF_OPS; op++) {
        /* Calls need few of the list's own ops. */
        if (lf_tested_abilities.ops.has[op] && campaign->plan->ops.has[op] &&
            (lf_modules == NULL || campaign->totals.ops[op] > 0)) {
            printf("  %s %*" PRIu64 "%s", lf_ops[op].name, OP_COLUMN - (int)strlen(lf_ops[op].name),
                   campaign->totals.ops[op], ++column % OPS_PER_LINE ? "" : "\n");
        }
    }
    fputs(column % OPS_PER_LINE ? "\n" : "", stdout);
}

void lf_print_summary(const lf_campaign *campaign) {
    clear_progress();
    putchar('\n');
    print_op_counts(campaign);
    lf_print_reach(stdout, campaign, lf_modules != NULL ? MOST_NAMED : MOST_NAMED_BY_DEFAULT);
    lf_print_totals(stdout, campaign);
    lf_print_never_entered(stdout, campaign, MOST_NAMED);
    size_t count = 0;
    for (const lf_finding *each = campaign->findings; each != NULL; each = each->next) {
        if (each->leader == each && !each->known) {
            printf("\n==== defect %zu: %s ====\n\n", ++count, each->signature.text);
            lf_print_defect(stdout, campaign, each);
        }
    }
    printf("%s%s\n", count > 0 ? "\n" : "", lf_verdict_of(campaign).text);
}

#include "campaign/folder.h"

#include "campaign/confirm.h"
#include "campaign/files.h"
#include "campaign/known.h"
#include "campaign/process.h"
#include "reproducer/writer.h"
#include "run/model/state.h"

#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REPLAY_SECONDS = 120 };

char *lf_replay_with_symbols(const lf_program *program) {
    /* In memory, so that a full disk cannot make a finding look as if it did not reproduce. */
    const int file = memfd_create("listfuzz-program", 0);
    const int log = lf_open_log();
    lf_buffer text;
    lf_print_program(lf_buffer_open(&text), program, &lf_tested_abilities);
    dprintf(file, "%s", lf_buffer_text(&text));
    lf_buffer_discard(&text);
    char *path = lf_format("/proc/self/fd/%d", file);
    const int status =
        lf_run_command(NULL, (const char *[]){"listfuzz", "replay", path, lf_module_option(), NULL},
                       log, REPLAY_SECONDS);
    char *output = lf_read_log(log);
    const char *details = strstr(output, "\n  step: ");
    const bool failed = WIFEXITED(status) && WEXITSTATUS(status) == LF_EXIT_FINDING;
    char *report = failed && details != NULL ? lf_format("%s", details + 1) : NULL;
    free(output);
    free(path);
    close(log);
    close(file);
    return report;
}

bool lf_save_failing(const char *path, const lf_program *program, const lf_failure *failure) {
    char *comments = lf_format("# %s\n# stands for: %s\n", lf_headline(failure, program).text,
                               lf_record_of(failure).text);
    const bool saved = lf_save(path, program, comments);
    free(comments);
    return saved;
}

typedef enum file { INPUT, PROGRAM, REPRODUCER, UNCONFIRMED, REPORT, FILES } file;

typedef struct folder {
    char *path;
    char *files[FILES];
} folder;

/* Takes over `path`. */
static folder name_files(char *path) {
    const char *extension = listfuzz_writer.extension;
    return (folder){path,
                    {[INPUT] = lf_format("%s/input.bin", path),
                     [PROGRAM] = lf_format("%s/program.ops", path),
                     [REPRODUCER] = lf_format("%s/reproducer.%s", path, extension),
                     [UNCONFIRMED] = lf_format("%s/unconfirmed.%s", path, extension),
                     [REPORT] = lf_format("%s/report.txt", path)}};
}

static void forget(folder *self) {
    free(self->path);
    for (file each = 0; each < FILES; each++) {
        free(self->files[each]);
    }
}

static bool add_reproducer(const lf_out *out, const folder *draft, lf_finding *finding,
                           const lf_trace *trace, int log) {
    lf_buffer source;
    finding->no_reproducer =
        lf_write_reproducer(lf_buffer_open(&source), trace, &finding->failure, &finding->program);
    if (finding->no_reproducer != NULL) {
        lf_buffer_discard(&source);
        return true;
    }
    if (!lf_write_buffer(draft->files[REPRODUCER], &source)) {
        return false;
    }
    finding->no_reproducer =
        lf_confirm_reproducer(draft->files[REPRODUCER], &finding->failure, out->drafts, log);
    if (finding->no_reproducer == NULL && finding->failure.place.after_join) {
        finding->race_record = lf_race_record();
    }
    return finding->no_reproducer == NULL ||
           rename(draft->files[REPRODUCER], draft->files[UNCONFIRMED]) == 0;
}

static bool add_report(const folder *draft, const lf_finding *finding, const char *details,
                       int log) {
    lf_buffer buffer;
    FILE *out = lf_buffer_open(&buffer);
    fprintf(out, "%s: %s\n", lf_tested->name, finding->headline.text);
    if (!finding->reproduces) {
        fputs("This did not reproduce in a fresh process. It first failed so:\n", out);
        lf_print_failure(out, &finding->failure, &finding->program);
    }
    fputs(details, out);
    if (finding->race_record.text[0] != '\0') {
        fprintf(out, "\nThe reproducer %s.\n", finding->race_record.text);
    }
    if (finding->reproduces && finding->no_reproducer != NULL) {
        char *attempt = lf_read_log(log);
        fprintf(out, "\nNo confirmed reproducer: %s.\n%s", finding->no_reproducer, attempt);
        free(attempt);
    }
    return lf_write_buffer(draft->files[REPORT], &buffer);
}

/* A new folder appears whole. In an old one only our own files are replaced, since a person may
 * have put notes beside them. */
static bool publish(const folder *draft, const folder *target) {
    if (rename(draft->path, target->path) == 0) {
        return true;
    }
    bool published = errno == ENOTEMPTY || errno == EEXIST;
    for (file each = 0; published && each < FILES; each++) {
        published = access(draft->files[each], F_OK) == 0
                        ? rename(draft->files[each], target->files[each]) == 0
                        : unlink(target->files[each]) == 0 || errno == ENOENT;
    }
    if (!published) {
        warn("cannot write %s", target->path);
    }
    return published;
}

bool lf_rescue_earlier_finding(const lf_out *out, const lf_finding *finding) {
    folder target = name_files(lf_format("%s/%s", out->findings, finding->signature.text));
    lf_input input = {0};
    bool rescued = true;
    for (const file *each = (const file[]){PROGRAM, INPUT, FILES}; *each != FILES; each++) {
        if (access(target.files[*each], F_OK) != 0 || !lf_load(target.files[*each], &input)) {
            continue;
        }
        if (lf_programs_equal(&input.program, &finding->program)) {
            break;
        }
        char *copy = lf_save_by_hash(out->pending, &input);
        rescued &= copy != NULL;
        free(copy);
    }
    lf_input_free(&input);
    forget(&target);
    return rescued;
}

void lf_save_finding(const lf_out *out, lf_finding *finding, const lf_papers *papers) {
    folder draft = name_files(lf_format("%s/finding", out->drafts));
    folder target = name_files(lf_format("%s/%s", out->findings, finding->signature.text));
    const int log = lf_open_log();
    finding->no_reproducer = finding->is_listed ? "it is known already, and `emit` gives one"
                                                : "the finding does not reproduce";
    finding->saved =
        lf_make_folders(draft.path) &&
        lf_write_file(draft.files[INPUT], papers->original->bytes, papers->original->size) &&
        lf_save_failing(draft.files[PROGRAM], &finding->program, &finding->failure) &&
        (!finding->reproduces || finding->is_listed ||
         add_reproducer(out, &draft, finding, papers->trace, log)) &&
        add_report(&draft, finding, papers->details, log) && publish(&draft, &target);
    if (!finding->saved) {
        finding->no_reproducer = "the folder could not be written";
    }
    lf_remove_tree(draft.path);
    close(log);
    forget(&target);
    forget(&draft);
}

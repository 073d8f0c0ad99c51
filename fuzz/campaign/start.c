#include "campaign/start.h"

#include "campaign/failure.h"
#include "campaign/files.h"
#include "campaign/process.h"
#include "run/run.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { START_SECONDS = 4, IMPORT_SECONDS = 15 };

static lf_watched starting = {.patience = START_SECONDS};

static void fail_if_starting(void) {
    if (starting.running) {
        const char *message = starting.progress.hogged
                                  ? "the subject's `start` runs out of memory\n"
                              : starting.hung ? "the subject's `start` hangs\n"
                                              : "the subject's `start` ended the process\n";
        (void)!write(STDERR_FILENO, message, strlen(message));
        _exit(LF_EXIT_ERROR);
    }
}

/* A module can end the process with any status and no word, so a child tries it first. */
static void import(const char *name) {
    struct {
        lf_watched watched;
        bool has_returned, has_imported;
    } *trial = lf_map_shared(sizeof *trial);
    trial->watched = (lf_watched){.patience = IMPORT_SECONDS, .running = true};
    const int log = lf_open_log();
    const pid_t child = lf_fork(SIGKILL, log);
    if (child == 0) {
        dup2(log, STDOUT_FILENO);
        signal(SIGINT, SIG_DFL);
        lf_start_watchdog(&trial->watched, lf_leave);
        trial->has_imported = lf_tested->calls->import(name);
        trial->has_returned = true;
        _exit(0);
    }
    const int status = lf_wait(child);
    char *output = lf_read_log(log);
    if (!trial->has_imported) {
        fputs(output, stderr);
    }
    if (trial->watched.hung) {
        errx(LF_EXIT_ERROR, "--module %s: the import %s", name,
             trial->watched.progress.hogged ? "takes memory without end" : "hangs");
    }
    if (!trial->has_returned) {
        errx(LF_EXIT_ERROR, "--module %s: the import ended the process, by %s", name,
             lf_cause_of_death(status, output).name.text);
    }
    if (!trial->has_imported || !lf_tested->calls->import(name)) {
        exit(LF_EXIT_ERROR);
    }
    free(output);
    close(log);
}

void lf_start_subject(void) {
    lf_run_configure(&(lf_run_options){.progress = &starting.progress, .on_failure = abort});
    char *names = lf_format("%s", lf_modules != NULL ? lf_modules : "");
    for (char *rest = names, *name; (name = strtok_r(rest, ",", &rest)) != NULL;) {
        import(name);
    }
    free(names);
    lf_on_crash(fail_if_starting);
    atexit(fail_if_starting);
    starting.running = true;
    lf_start_watchdog(&starting, fail_if_starting);
    lf_run_start();
    starting.running = false;
    lf_stop_watchdog();
    lf_on_crash(NULL);
}

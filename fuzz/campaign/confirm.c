#include "campaign/confirm.h"

#include "campaign/files.h"
#include "campaign/process.h"
#include "campaign/signature.h"
#include "reproducer/writer.h"

#include <dlfcn.h>
#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

[[gnu::weak]] void __asan_init(void);
[[gnu::weak]] void __msan_init(void);
[[gnu::weak]] void __tsan_init(void);

/* A reproducer that is still running after HANG_SECONDS has hung. */
enum { COMPILE_SECONDS = 60, RUN_SECONDS = 20, HANG_SECONDS = 1, CANNOT_RUN = 127 };
enum { RUNS_OF_A_RACE = 3 };

static struct {
    unsigned runs, failures;
    double seconds; /* of those that failed */
} race;

const char *lf_write_reproducer(FILE *out, const lf_trace *trace, const lf_failure *failure,
                                const lf_program *program) {
    if (trace->overflowed) {
        return "the program makes too many calls; shrink it first";
    }
    lf_buffer buffer;
    const char *problem = listfuzz_writer.write(
        lf_buffer_open(&buffer), trace,
        failure->kind != LF_PASSED ? lf_headline(failure, program).text : "no failure");
    lf_buffer_close(&buffer);
    if (problem == NULL) {
        fputs(buffer.data, out);
    }
    free(buffer.data);
    return problem;
}

static bool compile(const char *path, const char *scratch, const char *library, int log) {
    char *header = lf_format("%s/%s", scratch, listfuzz_writer.header_name);
    const char *sanitizer = __asan_init   ? "-fsanitize=address"
                            : __msan_init ? "-fsanitize=memory"
                            : __tsan_init ? "-fsanitize=thread"
                                          : "-g";
    const char *width = sizeof(void *) == 4 ? "-m32" : "-g";
    /* What a killed compiler leaves behind is then swept up with the draft. */
    char *temporary = lf_format("TMPDIR=%s", scratch);
    const char *const argv[] = {"env",     temporary, LF_COMPILER, width,   sanitizer,
                                "-shared", "-fPIC",   "-I",        scratch, "-o",
                                library,   path,      NULL};
    const bool compiled =
        lf_write_file(header, listfuzz_writer.header_text, strlen(listfuzz_writer.header_text)) &&
        lf_run_command(argv[0], argv, log, COMPILE_SECONDS) == 0;
    free(temporary);
    free(header);
    return compiled;
}

static int interpret(const char *path, int log, unsigned seconds) {
    const char *argv[16] = {NULL};
    size_t count = 0;
    for (; listfuzz_writer.command[count] != NULL; count++) {
        argv[count] = listfuzz_writer.command[count];
    }
    argv[count] = path;
    return lf_run_command(argv[0], argv, log, seconds);
}

static bool has_failed_an_assertion(const char *output) {
    /* From C, from Python, and from the harness's hooks under a C reproducer. */
    return strstr(output, ": Assertion ") != NULL || strstr(output, "\nAssertionError") != NULL ||
           strstr(output, ", but got ") != NULL;
}

/* A reproducer's elements and blocks are plain allocations. What the harness notices of its own by
 * one of these checks is then a bad access, which a sanitizer or a debug allocator stops first. */
static bool may_show_as_crash(const lf_failure *failure) {
    const lf_check check = failure->verdict.check;
    return check == LF_CHECK_BUFFER_SIZE || check == LF_CHECK_NULL_BUFFER ||
           check == LF_CHECK_OWNER_COUNT || check == LF_CHECK_LIVE_SLOTS ||
           check == LF_CHECK_DEAD_ELEMENT || check == LF_CHECK_HEAP_GUARD ||
           lf_is_bad_access(lf_harm_of(failure).text);
}

static bool shows(const lf_failure *failure, int wait_status, const char *output) {
    const lf_failure shown = lf_cause_of_death(wait_status, output);
    const char *name = shown.name.text;
    const bool asserted = has_failed_an_assertion(output);
    if (failure->kind == LF_BY_RUNAWAY) {
        return strcmp(name, "alrm") == 0 || strstr(output, "goes on allocating") != NULL;
    }
    /* An abort with no more to it is how a script fails inside a callback, and how a debug
     * allocator reports damage. */
    const bool aborted = strcmp(name, "abrt") == 0 && !asserted;
    /* Threads that run freely meet in other ways too, and do other harm. */
    if (failure->place.after_join) {
        return asserted || aborted || lf_is_bad_access(name) ||
               strcmp(name, failure->name.text) == 0 || strstr(output, ": runtime error: ") != NULL;
    }
    if (failure->kind == LF_BY_CHECK) {
        return asserted || aborted || (lf_is_bad_access(name) && may_show_as_crash(failure));
    }
    /* An allocator aborts at damage that a debug allocator would have made a bad access of. */
    if (lf_is_bad_access(failure->name.text) ||
        (failure->place.callable != 0 && strcmp(failure->name.text, "abrt") == 0)) {
        return lf_is_bad_access(name) || aborted || strcmp(name, failure->name.text) == 0;
    }
    /* A script with a mistake of its own exits too, but with a traceback. */
    return strcmp(name, failure->name.text) == 0 && strstr(output, "Error: ") == NULL;
}

const char *lf_judge_reproducer(const lf_failure *failure, int wait_status, const char *output) {
    if (WIFEXITED(wait_status) && WEXITSTATUS(wait_status) == CANNOT_RUN) {
        return "it could not be run";
    }
    if (wait_status == 0) {
        return "it did not fail";
    }
    return shows(failure, wait_status, output) ? NULL : "it failed in another way";
}

static const char *run_once(const char *path, const lf_failure *failure, int log) {
    const unsigned seconds = failure->kind != LF_BY_RUNAWAY ? RUN_SECONDS
                             : failure->place.after_join    ? 5 * HANG_SECONDS
                                                            : HANG_SECONDS;
    const int status =
        listfuzz_writer.command != NULL
            ? interpret(path, log, seconds)
            : lf_run_command(NULL, (const char *[]){"listfuzz", LF_LOAD_REPRODUCER, path, NULL},
                             log, seconds);
    char *output = lf_read_log(log);
    const char *problem = lf_judge_reproducer(failure, status, output);
    free(output);
    return problem;
}

/* A run that does not fail takes seconds, so it is the last. */
static const char *run_race(const char *path, const lf_failure *failure, int log) {
    const char *problem = NULL;
    for (race.runs = race.failures = 0, race.seconds = 0;
         problem == NULL && race.runs < RUNS_OF_A_RACE; race.runs++) {
        const double started = lf_now();
        lf_clear_log(log);
        problem = run_once(path, failure, log);
        race.failures += problem == NULL;
        race.seconds += problem == NULL ? lf_now() - started : 0;
        if (failure->kind == LF_BY_RUNAWAY) {
            race.runs++;
            break;
        }
    }
    return race.failures > 0 ? NULL : problem;
}

lf_words lf_race_record(void) {
    return lf_say("failed in %u of %u runs, after %.2f s on average", race.failures, race.runs,
                  race.seconds / (race.failures + !race.failures));
}

const char *lf_confirm_reproducer(const char *path, const lf_failure *failure, const char *scratch,
                                  int log) {
    char *library = lf_format("%s/reproducer.so", scratch);
    const bool is_compiled = listfuzz_writer.command == NULL;
    const char *problem = is_compiled && !compile(path, scratch, library, log)
                              ? "it could not be compiled"
                              : (failure->place.after_join ? run_race : run_once)(
                                    is_compiled ? library : path, failure, log);
    free(library);
    return problem;
}

int lf_load_reproducer(const char *library) {
    void *loaded = dlopen(library, RTLD_NOW);
    void *symbol = loaded != NULL ? dlsym(loaded, "main") : NULL;
    if (symbol == NULL) {
        errx(CANNOT_RUN, "cannot load the reproducer: %s", dlerror());
    }
    int (*reproduce)(void);
    memcpy(&reproduce, &symbol, sizeof reproduce);
    return reproduce();
}

#include "cli/dispatch.h"

#include "campaign/campaign.h"
#include "campaign/confirm.h"
#include "campaign/coverage.h"
#include "campaign/files.h"
#include "campaign/input.h"
#include "campaign/start.h"
#include "campaign/store.h"
#include "cli/options.h"
#include "run/run.h"

#include <err.h>
#include <limits.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { ANY = INT_MAX };

typedef struct command {
    const char *name;
    const char *usage;
    const char *summary; /* NULL for those that listfuzz-ci stands in front of */
    const char *options;
    int most_paths; /* one that works on files needs one at least */
    lf_diagnostics diagnostics;
    /* It has the first of these, or else the second, or else it is a campaign. */
    int (*on_files)(const lf_arguments *arguments);
    int (*on_store)(const lf_plan *plan);
    lf_plan defaults; /* with no `jobs`, one a core; with no `seed`, any */
} command;

#define BOUNDS "[--time S] [--runs N] [--jobs N] [--seed N]"

/* clang-format off */
static const command commands[] = {
    {"run", BOUNDS " [--ops a,b,...] [--corpus DIR]\n      [--out DIR] [--first]",
     "fuzz for S seconds (30) or N programs, into DIR (out); --first stops at a new finding",
     "time runs jobs seed ops corpus out first ", 0, LF_QUICK,
     .defaults = {LF_RUN, .seconds = 30, .out = "out"}},
    {"replay", "[--trace] PATH...", "run files or folders, and give a verdict on each",
     "trace ", ANY, LF_FULL, lf_replay},
    {"triage", "[PATH...] [--corpus DIR] [--out DIR] [--incomplete]",
     "turn another engine's crash files into findings, as run does with its own",
     "corpus out incomplete ", ANY, LF_QUICK, .defaults = {LF_TRIAGE, .jobs = 1, .out = "out"}},
    {"show", "FILE", "print the program as text", "", 1, LF_AS_STARTED, lf_show},
    {"shrink", "FILE -o FILE", "write the smallest program that fails the same way",
     "output ", 1, LF_QUICK, lf_shrink_file},
    {"emit", "FILE", "print a standalone reproducer", "", 1, LF_QUICK, lf_emit},
    {"pack", "PATH... -o DIR", "write byte forms, for engines and seed archives",
     "output ", ANY, LF_AS_STARTED, lf_pack},

    {"change", BOUNDS " [--corpus DIR] [--store DIR] [--out DIR]", NULL,
     "time runs jobs seed corpus store out ", 0, LF_QUICK,
     .defaults = {LF_CHANGE, .runs = 100000, .jobs = 1, .seed = 1, .out = "out/ci"}},
    {"batch", "--store DIR " BOUNDS " [--corpus DIR] [--out DIR]", NULL,
     "time runs jobs seed corpus store out ", 0, LF_QUICK,
     .defaults = {LF_BATCH, .seconds = 600, .out = "out/ci"}},
    {"prune", "--store DIR", NULL, "corpus store out ", 0, LF_QUICK, .on_store = lf_prune_store},
    {"cover", "[--corpus DIR] [--store DIR]", NULL, "corpus store ", 0, LF_QUICK,
     .on_store = lf_cover_inputs},
};
/* clang-format on */

#define COMMANDS_END (commands + sizeof commands / sizeof *commands)

[[noreturn]] static void finish(int status) {
    if (fflush(stdout) != 0 || ferror(stdout)) {
        err(LF_EXIT_ERROR, "cannot write to standard output");
    }
    exit(status);
}

[[noreturn]] static void help(const char *executable) {
    static const char *const contracts[] = {[LF_UNCHANGED] = "",
                                            [LF_MAYBE_DONE] = " (may fail and be done)",
                                            [LF_PARTLY_APPENDED] = " (may fail partway)",
                                            [LF_PERMUTED] = " (may fail and reorder)",
                                            [LF_ANY_VALID] = " (may fail and leave any list)"};
    printf("usage: %s COMMAND, or libFuzzer's flags (-help=1), files and folders\n\n", executable);
    for (const command *each = commands; each < COMMANDS_END; each++) {
        if (each->summary != NULL) {
            printf("  %s %s\n      %s\n", each->name, each->usage, each->summary);
        }
    }
    if (lf_tested->calls != NULL) {
        puts("\n  --module A,B\n      with any of these: programs may call those modules or dotted "
             "callables, and `run` tests only them");
    }
    printf(
        "\nA file that is named *.ops, or reads as a text program, is text; any other is bytes.\n"
        "Exit status: 0 clean, 1 a finding, 2 bad usage, bad input or an unfinished run.\n"
        "\nOps (- marks those that %s lacks; a failed op changes nothing unless noted):\n",
        listfuzz_subject.name);
    const lf_abilities *abilities = &lf_tested_abilities;
    for (lf_op op = 0; op < LF_OPS && lf_ops[op].name != NULL; op++) {
        char usage[80];
        lf_format_usage(usage, sizeof usage, op);
        printf("%c %-46s %s%s\n", abilities->ops.has[op] ? ' ' : '-', usage, lf_ops[op].summary,
               contracts[abilities->rules[op].on_failure]);
    }
    fputs("Callbacks:", stdout);
    for (lf_callback callback = 0; callback < LF_CALLBACKS; callback++) {
        printf(" %s", lf_callback_name(callback));
    }
    for (size_t i = 0; i < LF_MAX_OPTION_GROUPS && abilities->options[i].count > 0; i++) {
        const lf_option_group *group = &abilities->options[i];
        fputs(group->names[0] != 0 ? "\nOptions, one of:" : "\nOption, on or off:", stdout);
        for (uint32_t place = group->names[0] == 0; place < group->count; place++) {
            printf(" %s", lf_name_text(group->names[place]));
        }
    }
    putchar('\n');
    finish(LF_EXIT_CLEAN);
}

static lf_op_set every_op(void) {
    lf_op_set ops;
    memset(&ops, true, sizeof ops);
    return ops;
}

static unsigned count_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (unsigned)CPU_COUNT(&cores) : 1;
}

/* A usage that starts with an option, outside brackets, needs it. */
static bool has_what_it_needs(const command *chosen, const lf_arguments *arguments) {
    const int paths = arguments->plan.path_count;
    return paths <= chosen->most_paths && (paths > 0 || chosen->on_files == NULL) &&
           (strstr(chosen->options, "output ") == NULL || arguments->output != NULL) &&
           (strncmp(chosen->usage, "--store", strlen("--store")) != 0 || arguments->plan.store);
}

static lf_arguments parse_arguments(const command *chosen, int argc, char **argv) {
    const lf_plan *defaults = &chosen->defaults;
    lf_arguments arguments = {
        .plan = {defaults->mode, argv[0],
                 .jobs = defaults->jobs != 0 ? defaults->jobs : count_cores(),
                 .seed = defaults->seed != 0 ? defaults->seed
                                             : (uint32_t)time(NULL) * 7919U + (uint32_t)getpid(),
                 .ops = every_op(), .out = defaults->out}};
    const lf_usage usage = lf_read_options(argc, argv, chosen->options, &arguments);
    if (usage == LF_WANTS_HELP) {
        help(argv[0]);
    }
    if (usage == LF_UNUSABLE || !has_what_it_needs(chosen, &arguments)) {
        fprintf(stderr, "usage: %s %s %s\n", argv[0], chosen->name, chosen->usage);
        exit(LF_EXIT_ERROR);
    }
    if (arguments.plan.seconds == 0 && arguments.plan.runs == 0) {
        arguments.plan.seconds = defaults->seconds;
        arguments.plan.runs = defaults->runs;
    }
    return arguments;
}

/* An engine would take text for bytes, and pass it. */
static void refuse_text(const char *path, void *context) {
    (void)context;
    if (!lf_is_named_by_hash(path) && lf_kind_of_file(path) == LF_TEXT_FILE) {
        errx(LF_EXIT_ERROR, "%s is text, and an engine reads only bytes; use 'replay' or 'pack'",
             path);
    }
}

/* An engine would skip such a call, and pass the file. */
static void refuse_forbidden_calls(const char *path, void *context) {
    (void)context;
    static lf_input input;
    if (!lf_load_to_run(path, &input) && lf_forbidden_call(&input) != NULL) {
        exit(LF_EXIT_ERROR);
    }
}

static void walk_engine_paths(int argc, char **argv, void (*visit)(const char *, void *)) {
    for (int i = 1; i < argc; i++) {
        if (argv[i][0] != '-') {
            lf_walk(argv[i], visit, NULL);
        }
    }
}

/* An engine would report it as a missing folder, with the status of a finding. */
static void catch_mistyped_command(const char *first, const char *executable) {
    if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0) {
        help(executable);
    }
    const size_t letters = strspn(first, "abcdefghijklmnopqrstuvwxyz");
    if (letters > 0 && first[letters] == '\0' && access(first, F_OK) != 0) {
        errx(LF_EXIT_ERROR, "'%s' is neither a command nor a path; try --help", first);
    }
}

static void replace_arguments(int *argc, char ***argv, char **words) {
    *argv = words;
    for (*argc = 0; words[*argc] != NULL;) {
        ++*argc;
    }
}

/* Returns only in a worker, with the engine's arguments. */
static char **carry_out(const command *chosen, const lf_arguments *arguments, bool can_search) {
    const bool searches = chosen->on_store == lf_prune_store ||
                          (!chosen->on_files && !chosen->on_store && chosen->most_paths == 0);
    if (searches && !can_search) {
        errx(LF_EXIT_ERROR, "'%s' needs a build with libFuzzer; this one can replay and shrink",
             chosen->name);
    }
    /* A file size limit is an error to report, not a reason to die halfway. */
    signal(SIGXFSZ, SIG_IGN);
    if (chosen->on_files != NULL) {
        lf_start_subject();
        finish(chosen->on_files(arguments));
    }
    char **engine_argv = NULL;
    const int status = chosen->on_store != NULL ? chosen->on_store(&arguments->plan)
                                                : lf_run_campaign(&arguments->plan, &engine_argv);
    if (status != LF_BECOME_WORKER) {
        finish(status);
    }
    return engine_argv;
}

lf_op_set lf_dispatch(int *argc, char ***argv, bool can_search) {
    const char *name = *argc > 1 ? (*argv)[1] : "";
    lf_reset_signals();
    if (*argc == 3 && strcmp(name, LF_LOAD_REPRODUCER) == 0) {
        lf_restart_with(LF_QUICK, *argv);
        finish(lf_load_reproducer((*argv)[2]));
    }
    if (*argc == 3 && strcmp(name, LF_NAME_FUNCTIONS) == 0) {
        lf_restart_with(LF_FULL, *argv);
        finish(lf_name_functions((*argv)[2]));
    }
    const command *chosen = commands;
    while (chosen < COMMANDS_END && strcmp(chosen->name, name) != 0) {
        chosen++;
    }
    lf_restart_with(chosen < COMMANDS_END ? chosen->diagnostics : LF_AS_STARTED, *argv);
    const char *problem = lf_run_choose(&listfuzz_subject);
    if (problem != NULL) {
        errx(LF_EXIT_ERROR, "the adapter breaks a rule of listfuzz.h: %s", problem);
    }
    if (chosen == COMMANDS_END) {
        catch_mistyped_command(name, (*argv)[0]);
        replace_arguments(argc, argv, lf_take_engine_options(*argv, can_search));
        walk_engine_paths(*argc, *argv, refuse_text);
        lf_start_subject();
        if (lf_tested->calls != NULL) {
            walk_engine_paths(*argc, *argv, refuse_forbidden_calls);
        }
        return every_op();
    }
    const lf_arguments arguments = parse_arguments(chosen, *argc, *argv);
    replace_arguments(argc, argv, carry_out(chosen, &arguments, can_search));
    return arguments.plan.ops;
}

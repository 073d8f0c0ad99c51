#include "cli/options.h"

#include "campaign/files.h"
#include "run/model/state.h"

#include <ctype.h>
#include <err.h>
#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_JOBS = 1024 };

/* clang-format off */
static const struct option options[] = {
    {"time", required_argument, NULL, 't'}, {"runs", required_argument, NULL, 'r'},
    {"jobs", required_argument, NULL, 'j'}, {"seed", required_argument, NULL, 's'},
    {"ops", required_argument, NULL, 'p'}, {"corpus", required_argument, NULL, 'c'},
    {"store", required_argument, NULL, 'S'}, {"out", required_argument, NULL, 'd'},
    {"first", no_argument, NULL, 'f'}, {"trace", no_argument, NULL, 'T'},
    {"output", required_argument, NULL, 'o'}, {"incomplete", no_argument, NULL, 'i'},
    {"module", required_argument, NULL, 'm'}, {"help", no_argument, NULL, 'h'}, {0},
};
/* clang-format on */

static uint64_t whole_number(const char *option, uint64_t least, uint64_t most) {
    char *end;
    errno = 0;
    const uint64_t value = strtoull(optarg, &end, 10);
    if (!isdigit((unsigned char)optarg[0]) || *end != '\0' || errno != 0 || value < least ||
        value > most) {
        errx(LF_EXIT_ERROR, "bad %s '%s'; expected a whole number from %ju to %ju", option, optarg,
             (uintmax_t)least, (uintmax_t)most);
    }
    return value;
}

static double seconds(void) {
    char *end;
    const double value = strtod(optarg, &end);
    if (*end != '\0' || !(value > 0 && value < 1e9)) {
        errx(LF_EXIT_ERROR, "bad --time '%s'; expected a number of seconds above 0", optarg);
    }
    return value;
}

static lf_op_set chosen_ops(void) {
    lf_op_set ops;
    const char *unknown = lf_parse_op_set(optarg, &ops);
    if (unknown != NULL) {
        errx(LF_EXIT_ERROR, "unknown op '%.*s' in --ops; --help lists them",
             (int)strcspn(unknown, ", "), unknown);
    }
    for (lf_op op = 0; op < LF_OPS; op++) {
        if (ops.has[op] && !lf_tested_abilities.ops.has[op]) {
            errx(LF_EXIT_ERROR, "%s lacks the op '%s'", lf_tested->name, lf_ops[op].name);
        }
    }
    if (!lf_has_ordinary_op(&ops)) {
        errx(LF_EXIT_ERROR, "--ops '%s' names no op that calls the list", optarg);
    }
    return ops;
}

static void allow_modules(const char *names) {
    if (lf_tested->calls == NULL) {
        errx(LF_EXIT_ERROR, "--module is for an interpreter, and %s is none", lf_tested->name);
    }
    if (!lf_allow_modules(names)) {
        errx(LF_EXIT_ERROR,
             "bad --module '%s'; expected names to import, such as ujson,msgpack.Packer", names);
    }
}

static void take_option(int key, lf_arguments *arguments) {
    lf_plan *plan = &arguments->plan;
    switch (key) {
    case 't':
        plan->seconds = seconds();
        break;
    case 'r':
        plan->runs = whole_number("--runs", 1, INT64_MAX);
        break;
    case 'j':
        plan->jobs = (unsigned)whole_number("--jobs", 1, MAX_JOBS);
        break;
    case 's':
        plan->seed = (uint32_t)whole_number("--seed", 0, UINT32_MAX);
        break;
    case 'p':
        plan->ops = chosen_ops();
        break;
    case 'c':
        plan->corpus = optarg;
        break;
    case 'S':
        plan->store = optarg;
        break;
    case 'd':
        plan->out = optarg;
        break;
    case 'f':
        plan->stops_at_first = true;
        break;
    case 'i':
        plan->is_incomplete = true;
        break;
    case 'T':
        arguments->trace = true;
        break;
    default:
        arguments->output = optarg;
        break;
    }
}

static bool is_accepted(int key, const char *accepted) {
    const struct option *option = options;
    while (option->name != NULL && option->val != key) {
        option++;
    }
    const char *name = option->name != NULL ? strstr(accepted, option->name) : NULL;
    return name != NULL && name[strlen(option->name)] == ' ' &&
           (option->has_arg == no_argument || optarg[0] != '\0');
}

lf_usage lf_read_options(int argc, char **argv, const char *accepted, lf_arguments *arguments) {
    optind = 2;
    for (int key; (key = getopt_long(argc, argv, "o:h", options, NULL)) != -1;) {
        if (key == 'h') {
            return LF_WANTS_HELP;
        }
        if (key == 'm') {
            allow_modules(optarg);
        } else if (is_accepted(key, accepted)) {
            take_option(key, arguments);
        } else {
            return LF_UNUSABLE;
        }
    }
    arguments->plan.paths = argv + optind;
    arguments->plan.path_count = argc - optind;
    return LF_USABLE;
}

/* A call runs in a scratch folder, where libFuzzer must not leave the input that it dies of. */
static char *anchored(char *word) {
    const char *path = strchr(word, '=');
    const bool names_artifacts =
        strncmp(word, "-artifact_prefix=", strlen("-artifact_prefix=")) == 0 ||
        strncmp(word, "-exact_artifact_path=", strlen("-exact_artifact_path=")) == 0;
    if (!names_artifacts || *++path == '/') {
        return word;
    }
    char *folder = get_current_dir_name();
    char *absolute = lf_format("%.*s%s/%s", (int)(path - word), word, folder, path);
    free(folder);
    return absolute;
}

char **lf_take_engine_options(char **argv, bool has_engine) {
    size_t count = 0;
    while (argv[count] != NULL) {
        count++;
    }
    char **const words = lf_resize_array(NULL, count + 2, sizeof *words);
    const bool may_call_out = has_engine && lf_tested->calls != NULL;
    char **next = words;
    *next++ = argv[0];
    if (may_call_out) {
        *next++ = anchored(lf_format("-artifact_prefix="));
    }
    for (char **word = argv + 1; *word != NULL; word++) {
        if (strncmp(*word, "--module=", strlen("--module=")) == 0) {
            allow_modules(*word + strlen("--module="));
        } else if (strcmp(*word, "--module") == 0) {
            allow_modules(word[1] != NULL ? *++word : "");
        } else {
            *next++ = may_call_out ? anchored(*word) : *word;
        }
    }
    /* libFuzzer passes such an option on to its children, and otherwise ignores it. */
    if (lf_modules != NULL && has_engine) {
        *next++ = lf_format("%s", lf_module_option());
    }
    *next = NULL;
    return words;
}

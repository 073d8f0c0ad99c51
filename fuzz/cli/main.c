/* The entry point of a build with no engine, such as gcc's. Files and folders are replayed. */
#include "cli/commands.h"
#include "cli/dispatch.h"

#include <err.h>

int main(int argc, char **argv) {
    lf_dispatch(&argc, &argv, false);
    if (argc < 2 || argv[1][0] == '-') {
        errx(LF_EXIT_ERROR,
             "this build has no engine, so it needs a command or a path; try --help");
    }
    return lf_replay(&(lf_arguments){.plan = {.paths = argv + 1, .path_count = argc - 1}});
}

/* The options of the commands. */
#ifndef LISTFUZZ_OPTIONS_H
#define LISTFUZZ_OPTIONS_H

#include "cli/commands.h"

typedef enum lf_usage { LF_USABLE, LF_UNUSABLE, LF_WANTS_HELP } lf_usage;

/* Reads what follows the command's name into `arguments`, which has the defaults. `accepted` has
 * the names of the options that it takes, each followed by a space. Exits with 2 on a bad value. */
lf_usage lf_read_options(int argc, char **argv, const char *accepted, lf_arguments *arguments);
/* For a command line with no command: reads --module, and returns the one that the engine is to
 * get. */
char **lf_take_engine_options(char **argv, bool has_engine);

#endif

/* What the scripts must have in common with the harness. */
#ifndef LISTFUZZ_CPYTHON_COMMAND_H
#define LISTFUZZ_CPYTHON_COMMAND_H

/* Runs a reproducer on the interpreter that has loaded the harness. Ends with NULL. */
extern const char *python_command[];
/* The same, under guard.py. */
extern const char *confined_command[];

extern const char lf_python_support[], catalogue_source[], guard_source[];

/* Added to the value of an int, float or str element, so that no cached object is used. */
enum { BUILTIN_VALUE_OFFSET = 100000 };

#endif

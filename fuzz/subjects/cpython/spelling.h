/* How objects are spelt in Python. The harness compiles these templates, and scripts have them
 * filled in. */
#ifndef LISTFUZZ_CPYTHON_SPELLING_H
#define LISTFUZZ_CPYTHON_SPELLING_H

#include "program/arguments.h"
#include "reproducer/walk.h"

extern const char *const core_templates[LF_CORES];   /* of $type and $n; NULL for a name or word */
extern const char *const shape_templates[LF_SHAPES]; /* of $x, $y and $z: cores alike */

/* Writes support.py, with a class for each sort of object that the trace has in place of Probe. */
void write_support(FILE *out, const lf_trace *trace);
/* Sets $callable_modules, and $watched_object if the claim is about one. */
void set_trace_objects(lf_scope *scope, const lf_trace *trace);
/* Sets $invocation or $object, for a step that deals in objects. */
void set_call_objects(lf_scope *scope, const lf_trace *trace, const lf_call *call);

#endif

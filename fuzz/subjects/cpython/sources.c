/* The Python that the harness runs. */
#include "command.h"
#include "reproducer/writer.h"

LF_EMBED(lf_python_support, "fuzz/subjects/cpython/support.py");
LF_EMBED(catalogue_source, "fuzz/subjects/cpython/catalogue.py");
LF_EMBED(guard_source, "fuzz/subjects/cpython/guard.py");

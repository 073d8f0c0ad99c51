/* What a callee raised. */
#ifndef LISTFUZZ_CPYTHON_ERRORS_H
#define LISTFUZZ_CPYTHON_ERRORS_H

#include "run/model/callee.h"

/* Takes the exception that is set, puts its words in the reply, and returns its lf_status. */
int take_error(lf_reply *reply);

#endif

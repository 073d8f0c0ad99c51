/* The Python that the harness runs. */
#include "command.h"

const char lf_python_support[] = {
#embed "support.py" suffix(, )
    '\0'};
const char catalogue_source[] = {
#embed "catalogue.py" suffix(, )
    '\0'};
const char guard_source[] = {
#embed "guard.py" suffix(, )
    '\0'};

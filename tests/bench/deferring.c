/* With --wrap=lf_run_configure, makes a target check its inputs as the workers of `run` do. */
#include "run/run.h"

void __real_lf_run_configure(const lf_run_options *options);
void __wrap_lf_run_configure(const lf_run_options *options);

void __wrap_lf_run_configure(const lf_run_options *options) {
    lf_run_options deferring = *options;
    deferring.defers_checks = true;
    __real_lf_run_configure(&deferring);
}

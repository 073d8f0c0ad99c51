/* With --wrap=main, runs a fuzz target on the inputs of a recording in place of its engine, and
 * prints how many passes over them it makes in a second. */
#include "stopwatch.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

[[gnu::weak]] int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int __wrap_main(int argc, char **argv);

static void run_inputs(const void *recording, size_t total) {
    const uint8_t *bytes = recording;
    for (size_t at = 0, size; at < total; at += sizeof size + size) {
        memcpy(&size, bytes + at, sizeof size);
        LLVMFuzzerTestOneInput(bytes + at + sizeof size, size);
    }
}

int __wrap_main(int argc, char **argv) {
    if (argc != 2) {
        errx(2, "usage: %s RECORDING", argv[0]);
    }
    if (LLVMFuzzerInitialize != NULL) {
        LLVMFuzzerInitialize(&(int){1}, &argv);
    }
    printf("%f\n", passes_a_second(argv[1], run_inputs));
    return 0;
}

#include "search/constants.h"
#include "search/random.h"
#include "support.h"

#include <stdlib.h>

static void each_form_of_comparison_is_read(void **state) {
    (void)state;
    static const uint8_t code[48] = {0x48, 0x3d, 0xdc, 0x05, 0,    0,       /* cmp rax, 1500 */
                                     0x48, 0x81, 0xf9, 0x09, 0x03, 0,    0, /* cmp rcx, 777 */
                                     0x81, 0x7c, 0x24, 0x10, 0x39, 0x30, 0,
                                     0,                               /* cmp [rsp + 16], 12345 */
                                     0x83, 0xfa, 0x78,                /* cmp edx, 120 */
                                     0x83, 0xfa, 0xff,                /* cmp edx, -1 */
                                     0x81, 0xc1, 0x00, 0x10, 0,    0, /* add ecx, 4096 */
                                     0x3d, 0xdc, 0x05, 0,    0};      /* cmp eax, 1500 */
    lf_constants constants = {.count = 0};
    lf_gather_constants(&constants, code, sizeof code);
    assert_int_equal(constants.count, 4);
    assert_memory_equal(constants.each, ((uint32_t[]){1500, 777, 12345, 120}),
                        4 * sizeof(uint32_t));
}

/* The sanitizers watch the ends of each block. */
static void any_bytes_are_read_within_bounds(void **state) {
    (void)state;
    static const uint8_t likely[] = {0, 0, 0x3d, 0x81, 0x83, 0xbc, 0xf8};
    lf_random random = {1};
    lf_constants constants = {.count = 0};
    for (size_t round = 0; round < 20000; round++) {
        const size_t size = 1 + round % 64;
        uint8_t *code = malloc(size);
        for (size_t i = 0; i < size; i++) {
            code[i] =
                lf_one_in(&random, 4) ? (uint8_t)lf_below(&random, 256) : LF_PICK(&random, likely);
        }
        lf_gather_constants(&constants, code, size);
        free(code);
    }
    assert_int_equal(constants.count, LF_MAX_CONSTANTS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_form_of_comparison_is_read),
        cmocka_unit_test(any_bytes_are_read_within_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

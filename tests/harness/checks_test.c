#include "checks.h"
#include "listfuzz_shape.h"
#include "support.h"

static lf_violation violation;
static const char buffer[1];

static void assert_fails(bool holds, const char *name, int64_t expected, int64_t actual) {
    assert_false(holds);
    assert_string_equal(lf_check_name(violation.check), name);
    assert_int_equal(violation.expected, expected);
    assert_int_equal(violation.actual, actual);
}

static void legal_shapes_pass(void **state) {
    (void)state;
    assert_true(lf_check_shape(0, NULL, 0, false, &violation));
    assert_true(lf_check_shape(0, buffer, 0, false, &violation));
    assert_true(lf_check_shape(1, buffer, 1000, false, &violation));
    assert_true(lf_check_shape(0, NULL, -1, true, &violation));
    LF_ASSERT_SHAPE(4, buffer, 4);
}

static void a_size_outside_the_capacity_fails(void **state) {
    (void)state;
    assert_fails(lf_check_shape(5, buffer, 4, false, &violation), "size-bounds", 5, 4);
    assert_fails(lf_check_shape(-1, buffer, 4, false, &violation), "size-bounds", 0, -1);
}

static void the_sort_marker_passes_only_whole_and_in_a_sort(void **state) {
    (void)state;
    assert_fails(lf_check_shape(0, NULL, -1, false, &violation), "size-bounds", 0, -1);
    assert_fails(lf_check_shape(0, buffer, -1, true, &violation), "size-bounds", 0, -1);
    assert_fails(lf_check_shape(1, NULL, -1, true, &violation), "size-bounds", 1, -1);
}

static void a_null_buffer_with_a_capacity_fails(void **state) {
    (void)state;
    assert_fails(lf_check_shape(0, NULL, 4, false, &violation), "null-buffer", 0, 4);
}

static void a_length_other_than_the_size_fails(void **state) {
    (void)state;
    assert_true(lf_check_length(3, 3, &violation));
    assert_fails(lf_check_length(4, 3, &violation), "length", 3, 4);
}

static void a_buffer_short_of_its_capacity_fails_even_if_the_product_wraps(void **state) {
    (void)state;
    assert_true(lf_check_buffer_size(4, 12, 48, &violation));
    assert_fails(lf_check_buffer_size(4, 12, 47, &violation), "buffer-size", 4, 3);
    const ptrdiff_t wraps = PTRDIFF_MAX / 4 + 2;
    assert_fails(lf_check_buffer_size(wraps, 8, 8, &violation), "buffer-size", wraps, 1);
}

static void a_new_slot_must_be_blank_but_not_its_padding(void **state) {
    (void)state;
    const unsigned char bytes[] = {9, 9, 9, 0, 0, 9, 0, 7, 9};
    assert_true(lf_check_zeroed(&(lf_slots){bytes, 3, 2, 2}, 1, &violation));
    assert_fails(lf_check_zeroed(&(lf_slots){bytes, 3, 2, 3}, 1, &violation), "zeroed-slots", 0, 7);
    assert_int_equal(violation.index, 2);
}

static void every_byte_of_every_width_is_compared(void **state) {
    (void)state;
    static const size_t widths[] = {1, 2, 3, 4, 7, 8, 12, 17, 64};
    static const uint32_t ids[] = {1, 0};
    for (size_t w = 0; w < COUNT(widths); w++) {
        const size_t width = widths[w];
        unsigned char images[128];
        unsigned char bytes[128];
        for (size_t i = 0; i < 2 * width; i++) {
            images[i] = bytes[(i + width) % (2 * width)] = (unsigned char)i;
        }
        const lf_slots slots = {bytes, width, width, 2};
        assert_true(lf_check_contents(&slots, ids, images, &violation));
        for (size_t i = 0; i < 2 * width; i++) {
            bytes[i] ^= 1;
            assert_fails(lf_check_contents(&slots, ids, images, &violation), "contents",
                         ids[i / width], 0);
            assert_int_equal(violation.index, i / width);
            bytes[i] ^= 1;
        }
    }
}

static void a_long_row_is_compared_in_every_byte_and_in_order(void **state) {
    (void)state;
    enum { SLOTS = 70, WIDTH = 3 };
    unsigned char images[SLOTS * WIDTH];
    unsigned char bytes[SLOTS * WIDTH];
    uint32_t ids[SLOTS];
    for (size_t i = 0; i < sizeof bytes; i++) {
        images[i] = bytes[i] = (unsigned char)i;
        ids[i / WIDTH] = (uint32_t)(i / WIDTH);
    }
    const lf_slots slots = {bytes, WIDTH, WIDTH, SLOTS};
    assert_true(lf_check_contents(&slots, ids, images, &violation));
    for (size_t i = 0; i < sizeof bytes; i++) {
        const size_t slot = i / WIDTH;
        bytes[i] ^= 1;
        assert_false(lf_check_contents(&slots, ids, images, &violation));
        assert_int_equal(violation.index, slot);
        bytes[i] ^= 1;
        ids[slot] ^= 1;
        assert_false(lf_check_contents(&slots, ids, images, &violation));
        assert_int_equal(violation.index, slot);
        ids[slot] ^= 1;
    }
}

static void a_lost_item_is_no_permutation(void **state) {
    (void)state;
    uint32_t tally[4] = {0};
    const uint32_t before[] = {1, 2, 2, 3};
    assert_true(lf_check_permutation(before, (uint32_t[]){2, 3, 2, 1}, 4, tally, &violation));
    assert_fails(lf_check_permutation(before, (uint32_t[]){2, 3, 3, 1}, 4, tally, &violation),
                 "failure-contract", 0, 1);
}

static void a_wrong_result_or_text_fails(void **state) {
    (void)state;
    assert_true(lf_check_result("count", 2, 2, &violation));
    assert_fails(lf_check_result("count", 2, 3, &violation), "result", 2, 3);
    assert_true(lf_check_text("[1, ?, [?]]", "[1, (7,), ['x']]", 16, &violation));
    assert_fails(lf_check_text("[1, 2]", "[1, 3]", 6, &violation), "result", '2', '3');
    assert_fails(lf_check_text("[?]", "[1, 2]", 6, &violation), "result", ']', ',');
    assert_fails(lf_check_text("[]", "[", 1, &violation), "result", ']', 0);
    assert_fails(lf_check_text("[]", "[]]", 3, &violation), "result", 0, ']');
}

static void a_capacity_off_its_rule_or_out_of_proportion_fails(void **state) {
    (void)state;
    assert_true(lf_check_capacity_rule(8, 8, &violation));
    assert_fails(lf_check_capacity_rule(9, 8, &violation), "capacity-rule", 8, 9);
    assert_true(lf_check_growth_is_bounded(65536, 131072, 65537, &violation));
    assert_true(lf_check_growth_is_bounded(65536, 65536, 1, &violation));
    assert_fails(lf_check_growth_is_bounded(4096, 8192, 2, &violation), "capacity-bound", 4104,
                 8192);
    assert_true(lf_check_growth_is_amortised(320, 360, &violation));
    assert_fails(lf_check_growth_is_amortised(320, 336, &violation), "capacity-bound", 340, 336);
    assert_true(lf_check_reserved(10, 10, &violation));
    assert_fails(lf_check_reserved(9, 10, &violation), "capacity-bound", 10, 9);
}

static void a_callback_may_see_more_owners_but_never_fewer(void **state) {
    (void)state;
    assert_true(lf_check_owner_count(2, 2, true, &violation));
    assert_true(lf_check_owner_count(3, 2, false, &violation));
    assert_fails(lf_check_owner_count(3, 2, true, &violation), "owner-count", 2, 3);
    assert_fails(lf_check_owner_count(1, 2, false, &violation), "owner-count", 2, 1);
    assert_fails(lf_check_owner_count(UINT32_MAX, 0, false, &violation), "owner-count", 0, -1);
}

static void the_dead_may_be_neither_held_nor_used(void **state) {
    (void)state;
    assert_true(lf_check_live_slot(3, true, &violation));
    assert_fails(lf_check_live_slot(3, false, &violation), "live-slots", 1, 0);
    assert_true(lf_check_element_is_alive("writes", true, &violation));
    assert_fails(lf_check_element_is_alive("writes", false, &violation), "dead-element", 0, 1);
}

static void memory_faults_fail(void **state) {
    (void)state;
    assert_true(lf_check_no_memory(true, true, &violation));
    assert_fails(lf_check_no_memory(true, false, &violation), "no-memory", 1, 0);
    const unsigned char guard[] = {7, 7, 0, 0};
    assert_true(lf_check_guard("guard", guard, 2, 7, &violation));
    assert_fails(lf_check_guard("guard", guard, 4, 7, &violation), "heap-guard", 0, 2);
    assert_fails(lf_check_freed_once(true, &violation), "heap-guard", 1, 2);
    assert_true(lf_check_leak(-1, &violation));
    assert_fails(lf_check_leak(2, &violation), "leak", 0, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(legal_shapes_pass),
        cmocka_unit_test(a_size_outside_the_capacity_fails),
        cmocka_unit_test(the_sort_marker_passes_only_whole_and_in_a_sort),
        cmocka_unit_test(a_null_buffer_with_a_capacity_fails),
        cmocka_unit_test(a_length_other_than_the_size_fails),
        cmocka_unit_test(a_buffer_short_of_its_capacity_fails_even_if_the_product_wraps),
        cmocka_unit_test(a_new_slot_must_be_blank_but_not_its_padding),
        cmocka_unit_test(every_byte_of_every_width_is_compared),
        cmocka_unit_test(a_long_row_is_compared_in_every_byte_and_in_order),
        cmocka_unit_test(a_lost_item_is_no_permutation),
        cmocka_unit_test(a_wrong_result_or_text_fails),
        cmocka_unit_test(a_capacity_off_its_rule_or_out_of_proportion_fails),
        cmocka_unit_test(a_callback_may_see_more_owners_but_never_fewer),
        cmocka_unit_test(the_dead_may_be_neither_held_nor_used),
        cmocka_unit_test(memory_faults_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

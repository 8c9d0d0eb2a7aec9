#include "testing.h"

#include <stdlib.h>

#include "base/allocator.h"
#include "base/array.h"
#include "base/error.h"

TEST(an_array_keeps_its_items_while_it_grows)
{
    ARRAY(int) numbers = {0};
    for (int i = 0; i < 1000; i++) assert_true(ARRAY_PUSH(numbers, i * i));
    assert_int_equal(numbers.count, 1000);
    for (int i = 0; i < 1000; i++) assert_int_equal(numbers.items[i], i * i);
    free(numbers.items);
}

TEST(an_array_that_cannot_grow_stays_as_it_was)
{
    ARRAY(int) numbers = {0};
    assert_true(ARRAY_PUSH(numbers, 7));
    assert_false(ARRAY_RESERVE(numbers, SIZE_MAX / 2));
    allocator_fail_after(0);
    assert_false(ARRAY_RESERVE(numbers, 1000));
    assert_true(allocator_recover());
    assert_int_equal(numbers.count, 1);
    assert_int_equal(numbers.items[0], 7);
    assert_int_equal(allocator_live_blocks(), 1);
    free(numbers.items);
    assert_int_equal(allocator_live_blocks(), 0);
}

TEST(an_aligned_array_starts_on_a_line_and_survives_a_failure)
{
    ARRAY(float) numbers = {0};
    for (size_t wanted = 1; wanted < 10000; wanted *= 3) {
        assert_true(ARRAY_RESERVE_ALIGNED(numbers, wanted));
        assert_int_equal((uintptr_t)numbers.items % 64, 0);
        numbers.items[wanted - 1] = 7;
    }
    allocator_fail_after(0);
    assert_false(ARRAY_RESERVE_ALIGNED(numbers, 100000));
    assert_true(allocator_recover());
    assert_near(numbers.items[6560], 7, 0);
    free(numbers.items);
    assert_int_equal(allocator_live_blocks(), 0);
}

TEST(two_versions_of_a_struct_share_what_both_have)
{
    struct {
        size_t struct_size, first;
    } older = {sizeof older, 1};
    struct {
        size_t struct_size, first, second;
    } newer = {sizeof newer, 2, 3};
    sized_copy(&newer, &older);
    assert_true(newer.struct_size == sizeof newer && newer.first == 1 && newer.second == 3);
    newer.first = 4;
    sized_copy(&older, &newer);
    assert_true(older.struct_size == sizeof older && older.first == 4);
    sized_init(&newer, sizeof newer, &older);
    assert_true(newer.struct_size == sizeof newer && newer.first == 4 && newer.second == 0);
}

TEST(an_error_takes_context_and_never_overflows)
{
    carom_error error;
    assert_int_equal(error_set(&error, CAROM_ERROR_ID, "no ball %d", 7), CAROM_ERROR_ID);
    error_prefix(&error, "%s:%d: ", "100%s.yaml", 3);
    assert_string_equal(error.message, "100%s.yaml:3: no ball 7");
    error_prefix(&error, "%2000d", 1);
    assert_int_equal(strlen(error.message), CAROM_MESSAGE_SIZE - 1);
    assert_int_equal(error_set(NULL, CAROM_ERROR_LIMIT, "unheard"), CAROM_ERROR_LIMIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_array_keeps_its_items_while_it_grows),
        cmocka_unit_test(an_array_that_cannot_grow_stays_as_it_was),
        cmocka_unit_test(an_aligned_array_starts_on_a_line_and_survives_a_failure),
        cmocka_unit_test(two_versions_of_a_struct_share_what_both_have),
        cmocka_unit_test(an_error_takes_context_and_never_overflows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

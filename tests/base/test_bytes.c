#include "testing.h"

#include "base/bytes.h"

static void write_sample(byte_writer *out)
{
    size_t mark = write_chunk_start(out, "INTS");
    write_u32(out, 0x01020304);
    write_u64(out, 0x1122334455667788);
    write_chunk_end(out, mark);
    mark = write_chunk_start(out, "REAL");
    write_f32(out, 1.5f);
    write_f64(out, -0.1);
    write_chunk_end(out, mark);
}

enum { SAMPLE_SIZE = 48 };

TEST(values_are_little_endian_and_read_back_by_tag)
{
    uint8_t bytes[SAMPLE_SIZE];
    write_sample(&(byte_writer){bytes, sizeof bytes, 0});
    assert_memory_equal(bytes, "INTS\x0c\0\0\0\0\0\0\0\x04\x03\x02\x01\x88\x77", 18);

    const byte_reader all = {bytes, sizeof bytes, false};
    byte_reader reals = read_chunk(all, "REAL"), whole = read_chunk(all, "INTS");
    assert_true(read_f32(&reals) == 1.5f && read_f64(&reals) == -0.1 && !reals.failed);
    assert_true(read_u32(&whole) == 0x01020304 && read_u64(&whole) == 0x1122334455667788);
    assert_true(read_u32(&whole) == 0 && whole.failed);
    assert_true(read_chunk(all, "NONE").failed);
}

TEST(a_short_buffer_is_measured_and_not_overrun)
{
    for (size_t capacity = 0; capacity < SAMPLE_SIZE; capacity++) {
        uint8_t bytes[SAMPLE_SIZE];
        memset(bytes, 0xee, sizeof bytes);
        byte_writer out = {capacity > 0 ? bytes : NULL, capacity, 0};
        write_sample(&out);
        assert_int_equal(out.size, SAMPLE_SIZE);
        for (size_t i = capacity; i < SAMPLE_SIZE; i++) assert_int_equal(bytes[i], 0xee);
    }
}

TEST(a_chunk_that_is_cut_short_is_not_found)
{
    uint8_t bytes[SAMPLE_SIZE];
    write_sample(&(byte_writer){bytes, sizeof bytes, 0});
    for (size_t size = 0; size < SAMPLE_SIZE; size++)
        assert_true(read_chunk((byte_reader){bytes, size, false}, "REAL").failed);
}

TEST(nan_and_impossible_counts_fail)
{
    uint8_t bytes[16];
    memset(bytes, 0xff, sizeof bytes);
    byte_reader single = {bytes, sizeof bytes, false}, twice = single, count = single;
    assert_true(read_f32(&single) == 0 && single.failed);
    assert_true(read_f64(&twice) == 0 && twice.failed);
    assert_true(read_count(&count, 4) == 0 && count.failed);
}

TEST(the_checksum_is_crc_32)
{
    assert_int_equal(bytes_checksum("", 0), 0);
    assert_int_equal(bytes_checksum("123456789", 9), 0xcbf43926);
    assert_int_equal(bytes_checksum("The quick brown fox jumps over the lazy dog", 43), 0x414fa339);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_little_endian_and_read_back_by_tag),
        cmocka_unit_test(a_short_buffer_is_measured_and_not_overrun),
        cmocka_unit_test(a_chunk_that_is_cut_short_is_not_found),
        cmocka_unit_test(nan_and_impossible_counts_fail),
        cmocka_unit_test(the_checksum_is_crc_32),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

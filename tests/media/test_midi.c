#include "memory_file.h"

#include <stdlib.h>

#include "media/midi.h"

/* clang-format off */
static const uint8_t song[] = {
    'M', 'T', 'h', 'd', 0, 0, 0, 6, 0, 1, 0, 3, 0, 96,
    /* C, E, G, with a running status and notes that end by a force of 0 */
    'M', 'T', 'r', 'k', 0, 0, 0, 21,
    0, 0x90, 60, 90, 96, 60, 0, 0, 64, 90, 96, 64, 0, 0, 0x90, 67, 90, 0, 0xff, 0x2f, 0,
    /* a bass note, one tick after the first C */
    'M', 'T', 'r', 'k', 0, 0, 0, 12, 1, 0x91, 36, 90, 96, 0x81, 36, 64, 0, 0xff, 0x2f, 0,
    /* a drum */
    'M', 'T', 'r', 'k', 0, 0, 0, 8, 48, 0x99, 38, 90, 0, 0xff, 0x2f, 0};
/* clang-format on */

static carom_error error;
static char tune[64];

/* Leaves the pitches in `tune` as characters, with a dot for each 0. */
static carom_status read_tune(const uint8_t *bytes, size_t size, uint32_t track)
{
    const memory_file file = memory_file_of(bytes, size);
    uint8_t *pitches = NULL;
    size_t count = 0;
    const carom_status status = midi_read(file.path, track, &pitches, &count, &error);
    close(file.descriptor);
    memset(tune, 0, sizeof tune);
    for (size_t i = 0; i < count; i++) tune[i] = (char)(pitches[i] ? pitches[i] : '.');
    free(pitches);
    return status;
}

TEST(tracks_merge_into_chords_without_the_drums)
{
    assert_ok(read_tune(song, sizeof song, 0));
    assert_string_equal(tune, ((char[]){60, 36, '.', 64, '.', 67, '.', 0}));
}

TEST(one_track_can_be_chosen)
{
    assert_ok(read_tune(song, sizeof song, 2));
    assert_string_equal(tune, ((char[]){36, '.', 0}));
    assert_int_equal(read_tune(song, sizeof song, 4), CAROM_ERROR_ARGUMENT);
    assert_contains(error.message, "the tracks are 1 to 3");
}

TEST(a_file_that_is_cut_short_is_refused)
{
    for (size_t size = 0; size < sizeof song; size += 3)
        assert_int_equal(read_tune(song, size, 0), CAROM_ERROR_FORMAT);
}

TEST(damage_gives_a_tune_or_a_refusal)
{
    size_t refused = 0;
    for (size_t at = 0; at < sizeof song; at += 2) {
        uint8_t damaged[sizeof song];
        memcpy(damaged, song, sizeof song);
        damaged[at] ^= 0xf1;
        const carom_status status = read_tune(damaged, sizeof damaged, 0);
        assert_true(status == CAROM_OK ? tune[0] != 0 : status == CAROM_ERROR_FORMAT);
        refused += status != CAROM_OK;
    }
    assert_true(refused > 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tracks_merge_into_chords_without_the_drums),
        cmocka_unit_test(one_track_can_be_chosen),
        cmocka_unit_test(a_file_that_is_cut_short_is_refused),
        cmocka_unit_test(damage_gives_a_tune_or_a_refusal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

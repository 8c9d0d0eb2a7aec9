/* Text in many scripts, with the fonts that ./dev installs. */
#include <stdlib.h>

#include "show/lettering/lettering.h"
#include "testing.h"

static lettering letters;

static int tear_down(__attribute__((unused)) void **state)
{
    lettering_free(&letters);
    return 0;
}

static const text_layout *laid_out(text_request request)
{
    const text_layout *layout;
    request.size = 40;
    assert_ok(lettering_lay_out(&letters, &request, &layout, NULL));
    return layout;
}

static const text_layout *line_of(const char *text)
{
    return laid_out((text_request){.text = text});
}

static const char *family_of(const placed_glyph *glyph)
{
    return glyph->face->outlines->family_name;
}

TEST(each_character_finds_a_font)
{
    const text_layout *layout = line_of("a彈珠я😀");
    assert_int_equal(layout->missing, 0);
    assert_int_equal(layout->glyphs.count, 5);
    for (size_t i = 0; i < 5; i++) assert_int_not_equal(layout->glyphs.items[i].index, 0);
    assert_contains(family_of(&layout->glyphs.items[0]), "Inter");
    assert_contains(family_of(&layout->glyphs.items[4]), "Emoji");
}

TEST(han_characters_take_the_forms_of_their_language)
{
    assert_contains(family_of(line_of("骨")->glyphs.items), "TC");
    assert_contains(family_of(line_of("骨の")->glyphs.items), "JP");
    assert_contains(family_of(laid_out((text_request){"骨", {.language = "zh-CN"}})->glyphs.items),
                    "SC");
}

TEST(right_to_left_text_is_reordered_around_its_numbers)
{
    static const uint32_t order[] = {6, 7, 5, 3, 4, 2, 1, 0};
    const text_layout *layout = line_of("אב 12 ab");
    static const uint32_t with_latin[] = {0, 1, 2, 4, 3};
    assert_int_equal(layout->glyphs.count, COUNT_OF(order));
    for (size_t i = 0; i < COUNT_OF(order); i++)
        assert_int_equal(layout->glyphs.items[i].character, order[i]);
    layout = line_of("ab אב");
    for (size_t i = 0; i < COUNT_OF(with_latin); i++)
        assert_int_equal(layout->glyphs.items[i].character, with_latin[i]);
}

TEST(letters_join_and_sequences_become_one_sign)
{
    const uint32_t alone = line_of("ب")->glyphs.items[0].index;
    const text_layout *layout = line_of("ببب");
    for (size_t i = 0; i < 3; i++) assert_int_not_equal(layout->glyphs.items[i].index, alone);
    assert_int_equal(line_of("👩\u200d🚀")->glyphs.count, 1);
    assert_int_equal(line_of("e\u0301")->glyphs.count, 1);
}

TEST(all_digits_are_as_wide)
{
    const float ones = line_of("111")->size.x;
    assert_near(line_of("808")->size.x, ones, 0.2);
}

static size_t rows_of(const text_layout *layout) { return (size_t)lround(layout->size.y / 49.6); }

TEST(lines_break_where_unicode_allows)
{
    assert_int_equal(rows_of(line_of("one\n\nthree\n")), 3);
    assert_int_equal(rows_of(line_of("")), 0);

    /* A full stop never starts a line. */
    const text_layout *layout = laid_out((text_request){"一二三四。五", .width = 170});
    assert_int_equal(rows_of(layout), 2);
    assert_true(layout->glyphs.items[3].x == 0);

    layout = laid_out((text_request){"Unbreakablylongword", .width = 150});
    assert_true(rows_of(layout) >= 3 && layout->size.x <= 151);
}

TEST(a_balanced_title_leaves_no_word_alone)
{
    text_request request = {"word word word word", .width = 330};
    const float ragged = laid_out(request)->size.x;
    request.balanced = true;
    assert_int_equal(rows_of(laid_out(request)), 2);
    assert_near(laid_out(request)->size.x / ragged, 2.0 / 3, 0.03);
}

TEST(bytes_that_are_not_utf8_become_replacement_signs)
{
    const uint32_t replacement = line_of("\ufffd")->glyphs.items[0].index;
    const text_layout *layout = line_of("a\xff");
    assert_int_equal(layout->glyphs.count, 2);
    assert_int_equal(layout->glyphs.items[1].index, replacement);
}

static size_t count_yellow(const char *text, carom_color color)
{
    text_bitmap bitmap;
    size_t count = 0;
    assert_ok(lettering_draw(&letters, &(text_request){text, .size = 40}, (text_ink){color, 0},
                             &bitmap, NULL));
    for (size_t i = 0; i < (size_t)bitmap.width * bitmap.height; i++) {
        const uint8_t *pixel = bitmap.pixels + 4 * i;
        count += pixel[0] > 200 && pixel[1] > 170 && pixel[2] < 100 && pixel[3] == 255;
    }
    return count;
}

TEST(an_emoji_keeps_its_colours_and_letters_take_the_ink)
{
    assert_in_range(count_yellow("😀", 0x0000ffff), 600, 1800);
    assert_int_equal(count_yellow("H", 0x0000ffff), 0);
    assert_in_range(count_yellow("H", 0xffff00ff), 100, 400);
}

TEST(bitmaps_are_kept_only_while_they_are_used)
{
    lettering_sweep(&letters);
    count_yellow("kept", 0xffffffff);
    count_yellow("kept", 0xffffffff);
    lettering_sweep(&letters);
    assert_int_equal(letters.kept.count, 1);
    lettering_sweep(&letters);
    assert_int_equal(letters.kept.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_character_finds_a_font),
        cmocka_unit_test(han_characters_take_the_forms_of_their_language),
        cmocka_unit_test(right_to_left_text_is_reordered_around_its_numbers),
        cmocka_unit_test(letters_join_and_sequences_become_one_sign),
        cmocka_unit_test(all_digits_are_as_wide),
        cmocka_unit_test(lines_break_where_unicode_allows),
        cmocka_unit_test(a_balanced_title_leaves_no_word_alone),
        cmocka_unit_test(bytes_that_are_not_utf8_become_replacement_signs),
        cmocka_unit_test(an_emoji_keeps_its_colours_and_letters_take_the_ink),
        cmocka_unit_test(bitmaps_are_kept_only_while_they_are_used),
    };
    return cmocka_run_group_tests(tests, NULL, tear_down);
}

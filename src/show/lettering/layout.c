#include "show/lettering/layout.h"

#include <fribidi.h>
#include <linebreak.h>
#include <math.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/maths.h"

/* In font sizes. The baseline puts capitals in the middle of their line. */
#define LINE_HEIGHT 1.24f
#define BASELINE 0.98f
#define SUBPIXELS 64.0f /* HarfBuzz works in whole numbers */

enum {
    ZERO_WIDTH_JOINER = 0x200d,
    EMOJI_FORM = 0xfe0f,
    FIRST_EMOJI = 0x1f000,
    LAST_EMOJI = 0x1faff
};

typedef struct {
    const typeface *face;
    hb_script_t script;
    float advance;
} letter;

typedef struct {
    uint32_t start, end;
} span;

typedef struct {
    const text_request *request;
    text_layout *layout;
    const char *language;
    hb_buffer_t *buffer;

    /* One of each for every character. */
    uint32_t count;
    uint32_t *characters;
    letter *letters;
    FriBidiLevel *levels;
    char *breaks;

    ARRAY(span) runs, lines;
} typesetter;

/* ---- Characters ----------------------------------------------------------------------------- */

/* HarfBuzz's decoder puts U+FFFD for whatever is not UTF-8. */
static bool decode(typesetter *set)
{
    hb_buffer_add_utf8(set->buffer, set->request->text, -1, 0, -1);
    const hb_glyph_info_t *decoded = hb_buffer_get_glyph_infos(set->buffer, &set->count);
    const size_t room = (size_t)set->count + 1;
    set->characters = calloc(room, sizeof *set->characters);
    set->letters = calloc(room, sizeof *set->letters);
    set->levels = calloc(room, sizeof *set->levels);
    set->breaks = calloc(room, sizeof *set->breaks);
    if (!set->characters || !set->letters || !set->levels || !set->breaks) return false;
    for (uint32_t i = 0; i < set->count; i++) {
        const uint32_t character = decoded[i].codepoint;
        set->characters[i] = character < ' ' && character != '\n' ? ' ' : character;
    }
    return hb_buffer_allocation_successful(set->buffer);
}

/* Punctuation and marks belong to the script before them, or else to the first one. */
static void find_scripts(typesetter *set)
{
    hb_script_t present = HB_SCRIPT_COMMON;
    for (uint32_t i = 0; i < set->count; i++) {
        const hb_script_t own =
            hb_unicode_script(hb_unicode_funcs_get_default(), set->characters[i]);
        if (own != HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED && own != HB_SCRIPT_UNKNOWN) {
            for (uint32_t before = 0; present == HB_SCRIPT_COMMON && before < i; before++)
                set->letters[before].script = own;
            present = own;
        }
        set->letters[i].script = present;
    }
}

/* Han characters have other forms in each language that uses them. */
static const char *guess_language(const typesetter *set)
{
    const char *language = NULL;
    for (uint32_t i = 0; i < set->count; i++) {
        const hb_script_t script = set->letters[i].script;
        if (script == HB_SCRIPT_HIRAGANA || script == HB_SCRIPT_KATAKANA) return "ja";
        if (script == HB_SCRIPT_HANGUL) return "ko";
        if (script == HB_SCRIPT_HAN || script == HB_SCRIPT_BOPOMOFO) language = "zh-tw";
    }
    return language;
}

static hb_unicode_general_category_t category_of(uint32_t character)
{
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
}

static bool is_invisible(uint32_t character)
{
    const hb_unicode_general_category_t category = category_of(character);
    const bool selects_form = character >> 4 == EMOJI_FORM >> 4 || character >> 12 == 0xe0;
    return selects_form || category == HB_UNICODE_GENERAL_CATEGORY_FORMAT ||
           category == HB_UNICODE_GENERAL_CATEGORY_CONTROL;
}

/* Whether the character forms one sign with the one before it, and so needs the same font. */
static bool clings(const typesetter *set, uint32_t i)
{
    if (i == 0) return false;
    const uint32_t character = set->characters[i];
    const hb_unicode_general_category_t category = category_of(character);
    const bool is_mark = category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
                         category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
                         category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
    if (is_invisible(character)) return true;
    return (is_mark || set->characters[i - 1] == ZERO_WIDTH_JOINER) &&
           FT_Get_Char_Index(set->letters[i - 1].face->outlines, character) != 0;
}

static void find_faces(typesetter *set, font_choice *choice)
{
    for (uint32_t i = 0; i < set->count; i++) {
        const uint32_t character = set->characters[i];
        const bool emoji = (character >= FIRST_EMOJI && character <= LAST_EMOJI) ||
                           set->characters[i + 1] == EMOJI_FORM;
        const typeface *face =
            clings(set, i) ? set->letters[i - 1].face : fonts_face_for(choice, character, emoji);
        if (!face && !is_invisible(character) && !set->layout->missing)
            set->layout->missing = character;
        set->letters[i].face = face ? face : fonts_main_face(choice);
    }
}

static bool find_directions(typesetter *set, span paragraph)
{
    const FriBidiStrIndex length = (FriBidiStrIndex)(paragraph.end - paragraph.start);
    const FriBidiChar *characters = set->characters + paragraph.start;
    FriBidiCharType *types = calloc((size_t)length + 1, sizeof *types);
    FriBidiBracketType *brackets = calloc((size_t)length + 1, sizeof *brackets);
    FriBidiParType direction = FRIBIDI_PAR_ON;
    bool found = types && brackets;
    if (found) {
        fribidi_get_bidi_types(characters, length, types);
        fribidi_get_bracket_types(characters, length, types, brackets);
        found = fribidi_get_par_embedding_levels_ex(types, brackets, length, &direction,
                                                    set->levels + paragraph.start) != 0;
    }
    free(types);
    free(brackets);
    return found;
}

/* ---- Shaping -------------------------------------------------------------------------------- */

static bool find_runs(typesetter *set, span line)
{
    set->runs.count = 0;
    for (uint32_t i = line.start; i < line.end; i++) {
        const letter *next = &set->letters[i];
        if (i > line.start && next->face == next[-1].face && next->script == next[-1].script &&
            set->levels[i] == set->levels[i - 1])
            set->runs.items[set->runs.count - 1].end++;
        else if (!ARRAY_PUSH(set->runs, (span){i, i + 1}))
            return false;
    }
    return true;
}

/* From the deepest level up, each stretch of runs at that level or deeper is turned round. */
static void order_runs(typesetter *set)
{
    span *runs = set->runs.items;
    int deepest = 0;
    for (size_t i = 0; i < set->runs.count; i++)
        if (set->levels[runs[i].start] > deepest) deepest = (int)set->levels[runs[i].start];
    for (int level = deepest; level > 0; level--)
        for (size_t first = 0, end; first < set->runs.count; first = end + 1) {
            for (end = first; end < set->runs.count && set->levels[runs[end].start] >= level;)
                end++;
            for (size_t left = first, right = end; left + 1 < right; left++, right--) {
                const span swapped = runs[left];
                runs[left] = runs[right - 1];
                runs[right - 1] = swapped;
            }
        }
}

static bool shape_run(typesetter *set, span run, carom_vec2 *pen)
{
    /* Digits of one width keep a counter from trembling. */
    hb_feature_t features[64];
    unsigned feature_count = 0;
    for (uint32_t i = run.start; i < run.end && feature_count < COUNT_OF(features); i++) {
        if (set->characters[i] < '0' || set->characters[i] > '9') continue;
        if (feature_count > 0 && features[feature_count - 1].end == i)
            features[feature_count - 1].end++;
        else
            features[feature_count++] = (hb_feature_t){HB_TAG('t', 'n', 'u', 'm'), 1, i, i + 1};
    }
    const letter *first = &set->letters[run.start];
    const int scale = (int)lrintf(set->request->size * SUBPIXELS);
    hb_buffer_t *buffer = set->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf32(buffer, set->characters, (int)set->count, run.start,
                        (int)(run.end - run.start));
    hb_buffer_set_direction(buffer,
                            set->levels[run.start] % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, first->script);
    hb_buffer_set_language(buffer,
                           hb_language_from_string(set->language ? set->language : "en", -1));
    hb_font_set_scale(first->face->shaper, scale, scale);
    hb_shape(first->face->shaper, buffer, features, feature_count);

    unsigned count;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    for (unsigned i = 0; i < count; i++) {
        const placed_glyph glyph = {first->face,
                                    glyphs[i].codepoint,
                                    glyphs[i].cluster,
                                    pen->x + (float)places[i].x_offset / SUBPIXELS,
                                    pen->y - (float)places[i].y_offset / SUBPIXELS,
                                    (float)places[i].x_advance / SUBPIXELS};
        if (!ARRAY_PUSH(set->layout->glyphs, glyph)) return false;
        pen->x += glyph.advance;
    }
    return hb_buffer_allocation_successful(buffer);
}

static bool shape_line(typesetter *set, span line, carom_vec2 *pen)
{
    if (!find_runs(set, line)) return false;
    order_runs(set);
    for (size_t i = 0; i < set->runs.count; i++)
        if (!shape_run(set, set->runs.items[i], pen)) return false;
    return true;
}

/* ---- Lines ---------------------------------------------------------------------------------- */

/* Where the line from `start` ends. A word that is too long is cut, and sets `*cut`. */
static uint32_t line_end(const typesetter *set, uint32_t start, uint32_t end, float width,
                         bool *cut)
{
    uint32_t best = start;
    float used = 0;
    for (uint32_t i = start; i < end; i++) {
        used += set->letters[i].advance;
        if (used > width && i > start && set->characters[i] != ' ' && set->letters[i].advance > 0) {
            *cut |= best == start;
            return best > start ? best : i;
        }
        if (set->breaks[i] == LINEBREAK_ALLOWBREAK || set->breaks[i] == LINEBREAK_MUSTBREAK)
            best = i + 1;
    }
    return end;
}

static size_t count_lines(const typesetter *set, span paragraph, float width, bool *cut)
{
    size_t count = 0;
    for (uint32_t start = paragraph.start; start < paragraph.end; count++)
        start = line_end(set, start, paragraph.end, width, cut);
    return count;
}

/* The least width that needs no more lines, and cuts no word. */
static float balanced_width(const typesetter *set, span paragraph, float width)
{
    bool cut = false;
    const size_t count = count_lines(set, paragraph, width, &cut);
    if (count < 2 || cut) return width;
    for (float too_narrow = 0; width - too_narrow > set->request->size / 16; cut = false) {
        const float middle = (too_narrow + width) / 2;
        if (count_lines(set, paragraph, middle, &cut) == count && !cut)
            width = middle;
        else
            too_narrow = middle;
    }
    return width;
}

static bool break_paragraph(typesetter *set, span paragraph)
{
    if (paragraph.start < paragraph.end && !find_directions(set, paragraph)) return false;
    float width = set->request->width;
    if (!(width > 0) || paragraph.start == paragraph.end) return ARRAY_PUSH(set->lines, paragraph);

    /* Shapes it as one line, to learn how much room each character takes. */
    text_layout *layout = set->layout;
    if (!shape_line(set, paragraph, &(carom_vec2){0, 0})) return false;
    for (size_t i = 0; i < layout->glyphs.count; i++)
        set->letters[layout->glyphs.items[i].character].advance += layout->glyphs.items[i].advance;
    layout->glyphs.count = 0;

    if (set->request->balanced) width = balanced_width(set, paragraph, width);
    bool cut = false;
    for (uint32_t start = paragraph.start; start < paragraph.end;) {
        span line = {start, line_end(set, start, paragraph.end, width, &cut)};
        start = line.end;
        while (start < paragraph.end && line.end > line.start &&
               set->characters[line.end - 1] == ' ')
            line.end--;
        if (!ARRAY_PUSH(set->lines, line)) return false;
    }
    return true;
}

static bool break_lines(typesetter *set)
{
    if (set->count > 0)
        set_linebreaks_utf32(set->characters, set->count, set->language, set->breaks);
    /* A newline at the very end, as YAML's block form leaves one, starts no line. */
    for (uint32_t start = 0, end; start < set->count; start = end + 1) {
        for (end = start; end < set->count && set->characters[end] != '\n';) end++;
        if (!break_paragraph(set, (span){start, end})) return false;
    }
    return true;
}

static bool place_lines(typesetter *set)
{
    text_layout *layout = set->layout;
    const float size = set->request->size, alignment = set->request->alignment;
    for (size_t row = 0; row < set->lines.count; row++) {
        const size_t first = layout->glyphs.count;
        carom_vec2 pen = {0, roundf(size * (BASELINE + LINE_HEIGHT * (float)row))};
        if (!shape_line(set, set->lines.items[row], &pen)) return false;
        for (size_t i = first; i < layout->glyphs.count; i++)
            layout->glyphs.items[i].x -= pen.x * alignment;
        layout->size.x = max_f(layout->size.x, pen.x);
    }
    for (size_t i = 0; i < layout->glyphs.count; i++)
        layout->glyphs.items[i].x += layout->size.x * alignment;
    layout->size.y = size * LINE_HEIGHT * (float)set->lines.count;
    return true;
}

static carom_status set_text(typesetter *set, font_library *library, carom_error *error)
{
    if (!decode(set)) return error_no_memory(error);
    find_scripts(set);
    font_wish wish = set->request->font;
    if (!wish.language) wish.language = guess_language(set);
    set->language = wish.language;

    font_choice *choice;
    TRY(fonts_choose(library, &wish, &choice, error));
    find_faces(set, choice);
    return break_lines(set) && place_lines(set) ? CAROM_OK : error_no_memory(error);
}

carom_status layout_text(font_library *library, const text_request *request, text_layout *layout,
                         carom_error *error)
{
    layout->glyphs.count = 0;
    layout->size = (carom_vec2){0, 0};
    layout->missing = 0;
    typesetter set = {.request = request, .layout = layout, .buffer = hb_buffer_create()};
    const carom_status status = set_text(&set, library, error);
    hb_buffer_destroy(set.buffer);
    free(set.characters);
    free(set.letters);
    free(set.levels);
    free(set.breaks);
    free(set.runs.items);
    free(set.lines.items);
    return status;
}

#include "show/lettering/fonts.h"

#include <fontconfig/fontconfig.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/error.h"

typedef struct {
    FcPattern *pattern; /* the choice's; NULL for the user's own file */
    bool tried;
    typeface face;
} candidate;

struct font_choice {
    font_choice *next;
    char *key;
    FT_Library freetype;
    FcFontSet *sorted;
    const typeface *main;
    size_t count;
    candidate candidates[];
};

struct font_library {
    FcConfig *config;
    FT_Library freetype;
    font_choice *choices;
};

carom_status fonts_open(font_library **made, carom_error *error)
{
    font_library *library = calloc(1, sizeof *library);
    if (!library) return error_no_memory(error);
    library->config = FcInitLoadConfigAndFonts();
    if (!library->config || FT_Init_FreeType(&library->freetype) != 0) {
        fonts_close(library);
        return error_set(error, CAROM_ERROR_SYSTEM, "fontconfig or FreeType did not start");
    }
    *made = library;
    return CAROM_OK;
}

static void choice_free(font_choice *choice)
{
    for (size_t i = 0; i < choice->count; i++) {
        hb_font_destroy(choice->candidates[i].face.shaper);
        FT_Done_Face(choice->candidates[i].face.outlines);
    }
    FcFontSetDestroy(choice->sorted);
    free(choice->key);
    free(choice);
}

void fonts_close(font_library *library)
{
    if (!library) return;
    for (font_choice *next; library->choices; library->choices = next) {
        next = library->choices->next;
        choice_free(library->choices);
    }
    FT_Done_FreeType(library->freetype);
    if (library->config) FcConfigDestroy(library->config);
    free(library);
}

/* HarfBuzz shapes TrueType and OpenType fonts alone. */
static bool open_face(FT_Library freetype, const char *path, int index, typeface *face)
{
    FT_Face outlines;
    if (FT_New_Face(freetype, path, index, &outlines) != 0) return false;
    hb_blob_t *bytes = hb_blob_create_from_file(path);
    hb_face_t *tables = hb_face_create(bytes, (unsigned)index);
    if (hb_face_get_glyph_count(tables) > 0)
        *face = (typeface){outlines, hb_font_create(tables)};
    else
        FT_Done_Face(outlines);
    hb_face_destroy(tables);
    hb_blob_destroy(bytes);
    return face->shaper != NULL;
}

static const typeface *face_of(const font_choice *choice, candidate *font)
{
    FcChar8 *path;
    int index = 0;
    if (!font->tried && FcPatternGetString(font->pattern, FC_FILE, 0, &path) == FcResultMatch) {
        FcPatternGetInteger(font->pattern, FC_INDEX, 0, &index);
        open_face(choice->freetype, (const char *)path, index, &font->face);
    }
    font->tried = true;
    return font->face.shaper ? &font->face : NULL;
}

static bool is_installed(const font_library *library, const char *family)
{
    static const char *const generic[] = {"sans-serif", "sans", "serif", "monospace"};
    for (size_t i = 0; i < COUNT_OF(generic); i++)
        if (strcmp(family, generic[i]) == 0) return true;

    FcPattern *wanted = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, family, NULL);
    FcFontSet *found = wanted ? FcFontList(library->config, wanted, NULL) : NULL;
    const bool installed = found && found->nfont > 0;
    if (found) FcFontSetDestroy(found);
    if (wanted) FcPatternDestroy(wanted);
    return installed;
}

static FcFontSet *sort_fonts(const font_library *library, const font_wish *wish)
{
    const char *const families[] = {wish->family, wish->monospace ? "DejaVu Sans Mono" : "Inter",
                                    wish->monospace ? "monospace" : "sans-serif"};
    FcPattern *pattern = FcPatternCreate();
    if (!pattern) return NULL;
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (families[i]) FcPatternAddString(pattern, FC_FAMILY, (const FcChar8 *)families[i]);
    FcPatternAddInteger(pattern, FC_WEIGHT, wish->bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
    /* With a language always given, the user's locale has no say in the picture. */
    FcPatternAddString(pattern, FC_LANG, (const FcChar8 *)(wish->language ? wish->language : "en"));
    FcConfigSubstitute(library->config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);

    FcResult result;
    FcFontSet *sorted = FcFontSort(library->config, pattern, FcFalse, NULL, &result);
    FcPatternDestroy(pattern);
    return sorted ? sorted : FcFontSetCreate();
}

static carom_status find_main_face(font_choice *choice, const font_wish *wish, carom_error *error)
{
    candidate *own = &choice->candidates[0];
    own->tried = true;
    if (wish->file && !open_face(choice->freetype, wish->file, 0, &own->face))
        return error_set(error, CAROM_ERROR_ARGUMENT,
                         "font_file: cannot read \"%s\" as a TrueType or OpenType font",
                         wish->file);
    for (size_t i = 0; i < choice->count && !choice->main; i++)
        choice->main = face_of(choice, &choice->candidates[i]);
    if (choice->main) return CAROM_OK;
    return error_set(error, CAROM_ERROR_ARGUMENT,
                     "text needs a font, and none is installed; install fonts-inter");
}

static carom_status make_choice(font_library *library, const font_wish *wish, font_choice **made,
                                carom_error *error)
{
    if (wish->family && !wish->file && !is_installed(library, wish->family))
        return error_set(error, CAROM_ERROR_ARGUMENT,
                         "font: \"%s\" is not installed; `fc-list : family` lists those that are",
                         wish->family);
    FcFontSet *sorted = sort_fonts(library, wish);
    if (!sorted) return error_no_memory(error);
    const size_t count = (size_t)sorted->nfont + 1;
    font_choice *choice = calloc(1, sizeof *choice + count * sizeof(candidate));
    if (!choice) {
        FcFontSetDestroy(sorted);
        return error_no_memory(error);
    }
    choice->freetype = library->freetype;
    choice->sorted = sorted;
    choice->count = count;
    for (size_t i = 1; i < count; i++) choice->candidates[i].pattern = sorted->fonts[i - 1];

    const carom_status status = find_main_face(choice, wish, error);
    if (status == CAROM_OK)
        *made = choice;
    else
        choice_free(choice);
    return status;
}

char *font_wish_key(const font_wish *wish)
{
    char *key;
    const int length = asprintf(&key, "%d%d\n%s\n%s\n%s", wish->bold, wish->monospace,
                                wish->family ? wish->family : "", wish->file ? wish->file : "",
                                wish->language ? wish->language : "");
    return length < 0 ? NULL : key;
}

carom_status fonts_choose(font_library *library, const font_wish *wish, font_choice **choice,
                          carom_error *error)
{
    char *key = font_wish_key(wish);
    if (!key) return error_no_memory(error);
    font_choice *known = library->choices;
    while (known && strcmp(known->key, key) != 0) known = known->next;

    const carom_status status = known ? CAROM_OK : make_choice(library, wish, &known, error);
    if (known && !known->key) {
        known->key = key;
        known->next = library->choices;
        library->choices = known;
    } else {
        free(key);
    }
    *choice = known;
    return status;
}

static bool has_character(const candidate *font, uint32_t character, bool colored)
{
    if (!font->pattern)
        return font->face.outlines && FT_Get_Char_Index(font->face.outlines, character) != 0;
    FcCharSet *characters;
    FcBool has_color = FcFalse;
    FcPatternGetBool(font->pattern, FC_COLOR, 0, &has_color);
    return (has_color != FcFalse) == colored &&
           FcPatternGetCharSet(font->pattern, FC_CHARSET, 0, &characters) == FcResultMatch &&
           FcCharSetHasChar(characters, character);
}

const typeface *fonts_face_for(font_choice *choice, uint32_t character, bool emoji)
{
    for (int round = 0; round < 2; round++)
        for (size_t i = 0; i < choice->count; i++) {
            candidate *font = &choice->candidates[i];
            if (has_character(font, character, emoji == (round == 0)) && face_of(choice, font))
                return &font->face;
        }
    return NULL;
}

const typeface *fonts_main_face(const font_choice *choice) { return choice->main; }

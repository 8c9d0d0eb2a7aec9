#include "scene/encoding.h"

#include <iconv.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/error.h"

typedef struct {
    const char *bytes;
    size_t size;
    const char *meaning;
} signature;

#define SIGNATURE(bytes, meaning)                                                                  \
    {                                                                                              \
        bytes, sizeof(bytes) - 1, meaning                                                          \
    }

static const signature byte_order_marks[] = {
    SIGNATURE("\xff\xfe\0\0", "UTF-32LE"), SIGNATURE("\0\0\xfe\xff", "UTF-32BE"),
    SIGNATURE("\xff\xfe", "UTF-16LE"), SIGNATURE("\xfe\xff", "UTF-16BE")};

static const signature other_formats[] = {
    SIGNATURE("PK\x03\x04", "a workbook or a zip archive; save it as CSV, or unpack it"),
    SIGNATURE("\xd0\xcf\x11\xe0", "an Excel or Word document; save it as CSV or plain text"),
    SIGNATURE("\x1f\x8b", "compressed; unpack it with gunzip"),
    SIGNATURE("\x93NUMPY", "a numpy array; save it with numpy.savetxt and a header"),
    SIGNATURE("{\\rtf", "rich text; save it as plain text")};

static const char utf8_mark[] = "\xef\xbb\xbf";

size_t utf8_length(const char *text, size_t size)
{
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) return 1;
    const size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4 || length > size) return 0;
    uint32_t code = bytes[0] & (0x7fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (bytes[i] & 0x3fu);
    }
    const uint32_t least = length == 4 ? 0x10000 : length == 3 ? 0x800 : 0x80;
    const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least && code <= 0x10ffff && !is_surrogate ? length : 0;
}

bool utf8_valid(const char *text, size_t size)
{
    for (size_t at = 0, length; at < size; at += length) {
        length = utf8_length(text + at, size - at);
        if (!length) return false;
    }
    return true;
}

static const char *match(const signature *list, size_t count, const char *bytes, size_t size)
{
    for (size_t i = 0; i < count; i++)
        if (size >= list[i].size && memcmp(bytes, list[i].bytes, list[i].size) == 0)
            return list[i].meaning;
    return NULL;
}

/* NULL for text of single bytes. With no mark, the zeros beside the first letters tell. */
static const char *wide_encoding(const char *bytes, size_t size)
{
    const char *marked = match(byte_order_marks, COUNT_OF(byte_order_marks), bytes, size);
    if (marked || size < 4) return marked;
    if (bytes[0] && !bytes[1] && bytes[2] && !bytes[3]) return "UTF-16LE";
    return !bytes[0] && bytes[1] && !bytes[2] && bytes[3] ? "UTF-16BE" : NULL;
}

static carom_status convert(const char *name, const char *encoding, decoded_text *decoded,
                            carom_error *error)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return error_set(error, CAROM_ERROR_SYSTEM, "%s: cannot convert from %s", name, encoding);
    const size_t capacity = 3 * decoded->size + 1;
    char *text = malloc(capacity), *out = text;
    union {
        const char *constant;
        char *as_iconv_wants;
    } in = {decoded->text};
    size_t in_left = decoded->size, out_left = capacity;
    if (text) iconv(converter, &in.as_iconv_wants, &in_left, &out, &out_left);
    iconv_close(converter);
    if (!text) return error_no_memory(error);
    if (in_left) {
        free(text);
        return error_set(error, CAROM_ERROR_FORMAT,
                         "%s: is damaged or in an unknown encoding at byte %zu; save it as UTF-8",
                         name, decoded->size - in_left);
    }
    free(decoded->owned);
    *decoded = (decoded_text){text, capacity - out_left, text};
    return CAROM_OK;
}

carom_status text_decode(const char *name, const char *bytes, size_t size, decoded_text *decoded,
                         carom_error *error)
{
    *decoded = (decoded_text){size ? bytes : "", size, NULL};
    const char *format = match(other_formats, COUNT_OF(other_formats), bytes, size);
    if (format) return error_set(error, CAROM_ERROR_FORMAT, "%s: is %s", name, format);
    const char *encoding = wide_encoding(bytes, size);
    if (encoding) TRY(convert(name, encoding, decoded, error));

    const size_t mark = sizeof utf8_mark - 1;
    while (decoded->size >= mark && memcmp(decoded->text, utf8_mark, mark) == 0) {
        decoded->text += mark;
        decoded->size -= mark;
    }
    const char dos_end_of_file = '\x1a';
    if (decoded->size && decoded->text[decoded->size - 1] == dos_end_of_file) decoded->size--;
    const char *nul = memchr(decoded->text, '\0', decoded->size);
    if (!nul) return CAROM_OK;
    size_t line = 1;
    for (const char *at = decoded->text; at < nul; at++) line += *at == '\n';
    free(decoded->owned);
    *decoded = (decoded_text){0};
    return error_set(error, CAROM_ERROR_FORMAT,
                     "%s:%zu: holds a NUL byte, so it is damaged or is not a text file", name,
                     line);
}

carom_status text_from_windows(const char *name, decoded_text *decoded, carom_error *error)
{
    return convert(name, "WINDOWS-1252", decoded, error);
}

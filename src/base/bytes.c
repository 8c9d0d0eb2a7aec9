#include "base/bytes.h"

#include <math.h>
#include <string.h>

enum { TAG_SIZE = 4, LENGTH_SIZE = 8 };

/* Compilers turn each of these into one move on a little-endian machine. */
static void store_u32(uint8_t *bytes, uint32_t value)
{
    bytes[0] = (uint8_t)value;
    bytes[1] = (uint8_t)(value >> 8);
    bytes[2] = (uint8_t)(value >> 16);
    bytes[3] = (uint8_t)(value >> 24);
}

static void store_u64(uint8_t *bytes, uint64_t value)
{
    store_u32(bytes, (uint32_t)value);
    store_u32(bytes + 4, (uint32_t)(value >> 32));
}

static uint32_t load_u32(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* Counts `size` more bytes, and returns where they go, or NULL where they do not fit. */
static uint8_t *advance(byte_writer *out, size_t size)
{
    const size_t start = out->size;
    out->size += size;
    return out->bytes && out->size <= out->capacity ? out->bytes + start : NULL;
}

void write_bytes(byte_writer *out, const void *bytes, size_t size)
{
    uint8_t *place = advance(out, size);
    if (place && size > 0) memcpy(place, bytes, size);
}

void write_u32(byte_writer *out, uint32_t value)
{
    uint8_t *place = advance(out, sizeof value);
    if (place) store_u32(place, value);
}

void write_u64(byte_writer *out, uint64_t value)
{
    uint8_t *place = advance(out, sizeof value);
    if (place) store_u64(place, value);
}

void write_f32(byte_writer *out, float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    write_u32(out, bits);
}

void write_f64(byte_writer *out, double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    write_u64(out, bits);
}

void write_string(byte_writer *out, const char *string)
{
    const size_t size = string ? strlen(string) + 1 : 0;
    write_u64(out, size);
    if (string) write_bytes(out, string, size);
}

size_t write_chunk_start(byte_writer *out, const char tag[static 4])
{
    write_bytes(out, tag, TAG_SIZE);
    write_u64(out, 0);
    return out->size;
}

void write_chunk_end(byte_writer *out, size_t mark)
{
    if (out->bytes && mark <= out->capacity)
        store_u64(out->bytes + mark - LENGTH_SIZE, out->size - mark);
}

const void *read_bytes(byte_reader *in, size_t size)
{
    if (size > in->left) in->failed = true;
    if (in->failed || !in->bytes) return NULL;
    const uint8_t *start = in->bytes;
    in->bytes += size;
    in->left -= size;
    return start;
}

uint32_t read_u32(byte_reader *in)
{
    const uint8_t *bytes = read_bytes(in, sizeof(uint32_t));
    return bytes ? load_u32(bytes) : 0;
}

uint64_t read_u64(byte_reader *in)
{
    const uint8_t *bytes = read_bytes(in, sizeof(uint64_t));
    return bytes ? load_u32(bytes) | (uint64_t)load_u32(bytes + 4) << 32 : 0;
}

float read_f32(byte_reader *in)
{
    const uint32_t bits = read_u32(in);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    if (!isfinite(value)) in->failed = true;
    return in->failed ? 0 : value;
}

double read_f64(byte_reader *in)
{
    const uint64_t bits = read_u64(in);
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    if (!isfinite(value)) in->failed = true;
    return in->failed ? 0 : value;
}

size_t read_count(byte_reader *in, size_t item_size)
{
    const uint64_t count = read_u64(in);
    if (item_size > 0 && count > in->left / item_size) in->failed = true;
    return in->failed ? 0 : (size_t)count;
}

const char *read_string(byte_reader *in)
{
    const size_t size = read_count(in, 1);
    const char *string = size > 0 ? read_bytes(in, size) : NULL;
    if (!string || string[size - 1] == '\0') return string;
    in->failed = true;
    return NULL;
}

byte_reader read_chunk(byte_reader chunks, const char tag[static 4])
{
    for (;;) {
        const void *found = read_bytes(&chunks, TAG_SIZE);
        const size_t size = read_count(&chunks, 1);
        const uint8_t *body = read_bytes(&chunks, size);
        if (!found || !body) return (byte_reader){.failed = true};
        if (memcmp(found, tag, TAG_SIZE) == 0) return (byte_reader){.bytes = body, .left = size};
    }
}

enum { SLICES = 8 };
#define CRC_POLYNOMIAL 0xedb88320U

/* tables[k][byte] is the remainder of that byte with k zeros after it. Remainders are linear, so
 * the tables take about a microsecond to make, and need not be kept. */
static void make_crc_tables(uint32_t tables[SLICES][256])
{
    uint32_t of_bit = 1;
    for (int slice = 0; slice < SLICES; slice++) {
        uint32_t *table = tables[slice];
        table[0] = 0;
        for (uint32_t bit = 128; bit > 0; bit /= 2) {
            of_bit = (of_bit >> 1) ^ (of_bit & 1 ? CRC_POLYNOMIAL : 0);
            for (uint32_t higher = 0; higher < 256; higher += 2 * bit)
                table[higher + bit] = table[higher] ^ of_bit;
        }
    }
}

uint32_t bytes_checksum(const void *bytes, size_t size)
{
    uint32_t tables[SLICES][256];
    make_crc_tables(tables);
    const uint8_t *next = bytes;
    uint32_t crc = UINT32_MAX;
    for (; size >= SLICES; size -= SLICES, next += SLICES) {
        crc ^= load_u32(next);
        crc = tables[3][next[4]] ^ tables[2][next[5]] ^ tables[1][next[6]] ^ tables[0][next[7]] ^
              tables[7][crc & 255] ^ tables[6][crc >> 8 & 255] ^ tables[5][crc >> 16 & 255] ^
              tables[4][crc >> 24];
    }
    for (; size > 0; size--) crc = (crc >> 8) ^ tables[0][(crc ^ *next++) & 255];
    return ~crc;
}

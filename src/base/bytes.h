/* Little-endian values in tagged chunks: the form of everything that Carom saves. A chunk is four
 * letters, a 64-bit length and that many bytes. Neither side stops at a fault: look at the end. */
#ifndef BASE_BYTES_H
#define BASE_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* `size` counts on past `capacity`, so a pass with no buffer measures. */
typedef struct {
    uint8_t *bytes;
    size_t capacity, size;
} byte_writer;

void write_bytes(byte_writer *out, const void *bytes, size_t size);
void write_u32(byte_writer *out, uint32_t value);
void write_u64(byte_writer *out, uint64_t value);
void write_f32(byte_writer *out, float value);
void write_f64(byte_writer *out, double value);
/* A 64-bit size and the bytes: none for NULL, and for any other string its NUL too. */
void write_string(byte_writer *out, const char *string);
/* Returns the mark that write_chunk_end needs. */
size_t write_chunk_start(byte_writer *out, const char tag[static 4]);
void write_chunk_end(byte_writer *out, size_t mark);

/* Past the end, or at a number that is not finite, a read gives zero and sets `failed`. */
typedef struct {
    const uint8_t *bytes;
    size_t left;
    bool failed;
} byte_reader;

/* Returns the bytes in place, or NULL. */
const void *read_bytes(byte_reader *in, size_t size);
uint32_t read_u32(byte_reader *in);
uint64_t read_u64(byte_reader *in);
float read_f32(byte_reader *in);
double read_f64(byte_reader *in);
/* A 64-bit count, which fails unless that many items of `item_size` bytes are left. */
size_t read_count(byte_reader *in, size_t item_size);
/* Returns the string in place, or NULL. */
const char *read_string(byte_reader *in);
/* The body of the first chunk with this tag among `chunks`; `failed` where there is none. */
byte_reader read_chunk(byte_reader chunks, const char tag[static 4]);

/* CRC-32, as in PNG and zip. */
uint32_t bytes_checksum(const void *bytes, size_t size);

#endif

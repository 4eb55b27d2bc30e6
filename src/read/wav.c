/* A recorder writes the header first and its sizes last. One that stops badly, or writes to a pipe,
   leaves a size of 0, the largest number, or that of the last time it brought the header up to
   date. */
#include "read/wav.h"

#include "os/os.h"

#include <math.h>
#include <string.h>

enum { NAME_BYTES = 4, CHUNK_HEAD_BYTES = 8, RIFF_HEAD_BYTES = 12 };
/* Offsets in the chunks "fmt " and "ds64". */
enum { BYTE_RATE_AT = 8, BLOCK_AT = 12, BITS_AT = 14, SUBFORMAT_AT = 24, LONG_SIZE_AT = 8 };
enum { WAV_PCM = 1, WAV_FLOAT = 3, WAV_A_LAW = 6, WAV_MU_LAW = 7, WAV_EXTENSIBLE = 0xFFFE };

/* The start of a chunk, with zeros past the end of the file. */
typedef struct {
    unsigned char head[CHUNK_HEAD_BYTES], body[SUBFORMAT_AT + 2];
} Chunk;

static uint64_t little_endian(const unsigned char *bytes, size_t count) {
    uint64_t value = 0;
    while (count--) {
        value = value << 8 | bytes[count];
    }
    return value;
}

static bool read_chunk(int file, uint64_t at, Chunk *chunk) {
    *chunk = (Chunk){0};
    return os_read(file, at, chunk, sizeof *chunk) >= CHUNK_HEAD_BYTES;
}

static bool is_named(const unsigned char *bytes, const char *name) {
    return memcmp(bytes, name, strlen(name)) == 0;
}

static uint64_t size_of(const Chunk *chunk) {
    return little_endian(chunk->head + NAME_BYTES, 4);
}

/* Whether what stands at `at` is no sound: the end, a chunk, or a music player's tag. */
static bool ends_samples(int file, uint64_t at, uint64_t file_size) {
    Chunk chunk;
    if (!read_chunk(file, at, &chunk) || is_named(chunk.head, "ID3") ||
        is_named(chunk.head, "APETAGEX") ||
        (is_named(chunk.head, "TAG") && file_size - at == 128)) {
        return true;
    }
    for (size_t i = 0; i < NAME_BYTES; i++) {
        if (chunk.head[i] < ' ' || chunk.head[i] > '~') {
            return false;
        }
    }
    return size_of(&chunk) + CHUNK_HEAD_BYTES <= file_size - at;
}

static void describe(const unsigned char *format, uint64_t size, Wav *wav) {
    uint64_t byte_rate = little_endian(format + BYTE_RATE_AT, 4);
    uint64_t block = little_endian(format + BLOCK_AT, 2);
    uint64_t codec = little_endian(format, 2);
    codec = codec == WAV_EXTENSIBLE ? little_endian(format + SUBFORMAT_AT, 2) : codec;
    wav->seconds = byte_rate && block ? (double)(size - size % block) / (double)byte_rate : NAN;
    wav->plain =
        codec == WAV_A_LAW || codec == WAV_MU_LAW ||
        ((codec == WAV_PCM || codec == WAV_FLOAT) && little_endian(format + BITS_AT, 2) <= 32);
}

bool wav_inspect_file(int file, Wav *wav) {
    uint64_t end = os_status(NULL, file).size;
    Chunk chunk;
    if (!read_chunk(file, 0, &chunk) || !is_named(chunk.body, "WAVE") ||
        !(is_named(chunk.head, "RIFF") || is_named(chunk.head, "RF64"))) {
        return false;
    }
    Chunk format = {0};
    uint64_t long_size = 0;
    for (uint64_t at = RIFF_HEAD_BYTES; read_chunk(file, at, &chunk);) {
        uint64_t size = size_of(&chunk);
        at += CHUNK_HEAD_BYTES;
        if (is_named(chunk.head, "fmt ")) {
            format = chunk;
        } else if (is_named(chunk.head, "ds64")) {
            long_size = little_endian(chunk.body + LONG_SIZE_AT, 8);
        } else if (is_named(chunk.head, "data")) {
            uint64_t rest = end - at;
            size = size == UINT32_MAX && long_size ? long_size : size;
            /* An odd size should be followed by a byte of padding, which some writers forget. */
            wav->closed = size <= rest && (ends_samples(file, at + size, end) ||
                                           ends_samples(file, at + size + size % 2, end));
            describe(format.body, wav->closed ? size : rest, wav);
            return true;
        }
        at += size + size % 2;
    }
    return false;
}

bool wav_inspect(const char *path, Wav *wav) {
    int file = os_open(path, OS_READ);
    bool is_wav = file >= 0 && wav_inspect_file(file, wav);
    if (file >= 0) {
        os_close(file);
    }
    return is_wav;
}

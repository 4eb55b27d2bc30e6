/* What a model keeps of the text that it learned from: enough to recognise that text, and too
   little to read it. Model files hold these hashes, so they never change. */
#pragma once

#include "base/buffer.h"
#include "base/dictionary.h"
#include "base/hash.h"
#include "table/lines.h"

enum { RUN_WORDS = 4 };

typedef ARRAY(Span) BloomFilters; /* as their hexadecimal digits in the file */

/* Zero is empty. */
typedef struct SeenText {
    BloomFilters runs;      /* of words and of runs of words */
    BloomFilters spellings; /* of the hashes that spelling_hash describes */
    KeyIndex segments; /* models of format 1 have a segment_fingerprint of each segment instead */
} SeenText;

/* Whether the line is `runs`, `spellings` or `seen`, which seen_read takes. */
bool lines_at_seen(const KeywordLines *lines);
bool seen_read(SeenText *seen, const KeywordLines *lines);
void seen_free(SeenText *seen);

/* The last words of a text. Zero is its start. */
typedef struct {
    uint64_t words[RUN_WORDS]; /* their hashes, the latest first */
    size_t count;              /* of all that were taken */
} WordRun;

/* Only letters and digits count, without case and marks, so that no table affects a hash. A word
   with none is not taken. */
bool word_run_take(WordRun *run, Span word);
/* Of its last `length` words. A run of under RUN_WORDS is stored only as a whole segment. */
uint64_t word_run_hash(const WordRun *run, size_t length);

/* True of every hash that was added. Of the others, it is true of about 1% for `runs`, and of under
   0.1% for `spellings`. */
bool filters_have(const BloomFilters *filters, uint64_t hash);

/* Zero is empty. key_index_free(&hashes) releases it. */
typedef struct {
    WordRun run;
    KeyIndex hashes;
} SeenWriter;

/* Runs go on from the text before. False when memory runs out. */
bool seen_add(SeenWriter *writer, Span text);
/* A segment with its id, which tells it from the same few words elsewhere in its reference. */
bool seen_add_id(SeenWriter *writer, Span id, Span text);
bool seen_has_id(const SeenText *seen, Span id, Span text);
/* Appends a line `runs`. */
void seen_write(const SeenWriter *writer, Buffer *out);

/* A word of the reference is hashed letter by letter from 0, and the letters of a spelling go on
   from its spelling_hash with a space. Spaces within either are left out, as are the joiners. */
static inline uint64_t spelling_hash(uint64_t hash, uint32_t letter) {
    return letter == 0x200C || letter == 0x200D ? hash : hash_mix(hash, letter);
}

/* Appends a line `spellings`. */
void seen_write_spellings(const KeyIndex *hashes, Buffer *out);

/* FNV-1a, which does not depend on byte order. */
#define FNV_START 0xCBF29CE484222325U

static inline uint64_t fnv_add(uint64_t hash, Span text) {
    for (size_t at = 0; at < text.size; at++) {
        hash = (hash ^ (uint8_t)text.data[at]) * 0x100000001B3U;
    }
    return hash;
}

static inline uint64_t fingerprint_of(uint64_t hash) {
    return (hash ^ hash >> 40) & 0xFFFFFFFFFFU;
}

/* 40 bits of a hash of a segment's folded text, or 0 if it is empty. One of under RUN_WORDS words,
   which anyone might repeat, is hashed with the segment before it. */
uint64_t segment_fingerprint(Span previous, Span folded);

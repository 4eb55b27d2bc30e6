/* The conversion of one unit of text, and the cache of such records. A unit is a word, words that a
   model joins, or the whole segment if some rule looks across a space. */
#pragma once

#include "profile/runner.h"
#include "profile/symbols.h"

#include <stdatomic.h>

/* What a record is to hold. */
typedef enum {
    REQUEST_REFERENCE,        /* the folded text, and losses */
    REQUEST_REFERENCE_FORMS,  /* the folded text, the matching form, the spelling, and losses */
    REQUEST_HYPOTHESIS,       /* each stage's text, and losses */
    REQUEST_HYPOTHESIS_WHOLE, /* each stage's text, the spelling, and all other fields */
    REQUEST_READING_SYMBOLS,  /* symbols alone */
    REQUEST_REFERENCE_SYMBOLS /* symbols alone */
} Request;

typedef struct {
    Span unit;
    uint8_t request;
    uint8_t padding; /* as runner_start takes it */
    uint32_t hash;
} RecordKey;

static inline RecordKey record_key(Span unit, Request request, unsigned padding) {
    uint64_t hash = hash_mix(hash_bytes(unit), key_of_two(request, padding));
    return (RecordKey){unit, (uint8_t)request, (uint8_t)padding, (uint32_t)hash};
}

enum { MOST_TEXTS = MAX_STAGES + 1 };

/* The words of its losses, and the sources of its symbols, lie in its key's unit. */
typedef struct {
    RecordKey key;
    JoinCosts joins;
    Symbols symbols;
    LostList lost;
    const Span *texts; /* in the order that its request gives */
    size_t text_count;
} Record;

/* One of the record's losses, with its word in `unit`, which is a copy of the record's. */
static inline Lost lost_in_unit(const Record *record, size_t index, Span unit) {
    Lost lost = record->lost.items[index];
    lost.word.data = unit.data + (lost.word.data - record->key.unit.data);
    return lost;
}

/* Working memory for making records. Start from zero and set the runner's profile. */
typedef struct {
    Runner runner;
    Characters before, matching, spelling;
    Buffer buffers[MOST_TEXTS];
    Span texts[MOST_TEXTS];
    ARRAY(Lost) lost;
    ARRAY(Symbol) symbols;
    Record record;
} Recorder;

/* The record lasts until the next call. NULL as runner_fail explains. */
const Record *record_unit(Recorder *recorder, RecordKey key);
void recorder_free(Recorder *recorder);

/* Records by their keys. Zero is empty. */
typedef struct {
    HashTable table;
    ARRAY(const Record *) records;
} RecordIndex;

/* Has the processor start to load these keys' records. A large index is far from the processor, and
   loads that overlap take little longer than one. */
void record_index_prefetch(const RecordIndex *index, const RecordKey *keys, size_t count);
void record_index_free(RecordIndex *index);

/* The records that a profile's threads share, under a lock. None ever moves or changes, so each
   thread keeps its own index of those that it has met, and needs no lock for them. Memory is
   bounded: a full cache takes no more, and by then it has the common words. Zero is empty. */
typedef struct Cache {
    atomic_bool locked;
    RecordIndex index;
    Arena arena;
    size_t size; /* of the records, in bytes */
} Cache;

/* As record_unit, through the cache of the recorder's profile. `known` is the thread's index. */
const Record *cached_record(Recorder *recorder, RecordIndex *known, const RecordKey *key);
/* Frees the cache itself too. Accepts NULL. */
void cache_free(Cache *cache);

/* Everything that one request needs of one unit of text, packed so that it can be cached. A unit
   is a word, words that a model joins, or the whole segment if some rule looks across a space. */
#pragma once

#include "profile/runner.h"
#include "profile/symbols.h"

/* A record is fields, each a uint32_t size and that many bytes, with no alignment. */
typedef enum {
    REQUEST_REFERENCE,        /* the folded text, and RecordedLosses */
    REQUEST_REFERENCE_FORMS,  /* the folded text, matching form, spelling, and RecordedLosses */
    REQUEST_HYPOTHESIS,       /* each stage, and RecordedLosses */
    REQUEST_HYPOTHESIS_WHOLE, /* each stage, the spelling, RecordedLosses, Symbols, JoinCosts */
    REQUEST_READING_SYMBOLS,  /* Symbols */
    REQUEST_REFERENCE_SYMBOLS /* Symbols */
} Request;

/* Offsets, here and in a record's symbols, are from the unit's start. */
typedef struct {
    uint32_t codepoint, word_start, word_size;
    uint8_t stage;
    bool splits;
} RecordedLoss;

/* Start from zero and set the runner's profile. */
typedef struct {
    Runner runner;
    Characters before, matching, spelling;
    Buffer record;
} Recorder;

/* Replaces `record`. False as runner_fail explains. */
bool record_unit(Recorder *recorder, Request request, Span unit, unsigned padding);
void recorder_free(Recorder *recorder);

/* Takes the next field off a record. */
static inline Span record_field(const char **record) {
    uint32_t size = 0;
    memcpy(&size, *record, sizeof size);
    Span field = {*record + sizeof size, size};
    *record = field.data + size;
    return field;
}

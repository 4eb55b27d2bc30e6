/* Taking one word or segment through steps, and settling what they fail to map. */
#pragma once

#include "profile/steps.h"
#include "spelling/pairs/decode.h"

typedef struct {
    uint32_t codepoint, source;
    uint8_t stage;
} Loss;

/* Whether the text has other words around it, for rules that look for a space. */
enum { SPACE_BEFORE = 1, SPACE_AFTER = 2 };

/* Start from zero and set `profile`. One thread uses it at a time. */
typedef struct {
    const Profile *profile;
    Characters text, spare;
    unsigned padding;
    TableRun table_run, fallback_run;
    KeptMark kept_mark; /* its `letter` is 0 unless that stopped the last run */
    WordDecoder decoder;
    Normaliser normaliser;
    ARRAY(Transform *) transforms; /* copies of the profile's, made on first use */
    ARRAY(Loss) losses;            /* in the order of the steps; one source may recur */
    Buffer *trace;                 /* if set, each step appends what it did */
} Runner;

/* How some steps are run. */
typedef struct {
    const Fallbacks *fallbacks; /* may be NULL */
    uint8_t stage;              /* for the losses */
    bool all_readings;          /* make a lattice instead of choosing */
    bool letters_only;          /* insert nothing, and leave the model out */
} RunMode;

/* Both are false when memory runs out, when rules make the text grow beyond reason, or when they
 contradict each other about one of its letters. */
bool runner_start(Runner *runner, Span input, unsigned padding);
/* Runs the steps from `from` up to `to`. */
bool runner_run(Runner *runner, const Steps *steps, size_t from, size_t to, RunMode mode);

static inline bool runner_lacked_memory(const Runner *runner) {
    return !runner->table_run.overgrown && !runner->fallback_run.overgrown &&
           !runner->kept_mark.letter;
}

/* Says which it was, and is false. */
bool runner_fail(const Runner *runner, Error *error);

/* The text so far, without the padding. */
static inline CharacterSpan runner_text(const Runner *runner) {
    size_t before = (runner->padding & SPACE_BEFORE) != 0;
    size_t after = (runner->padding & SPACE_AFTER) != 0;
    return (CharacterSpan){runner->text.items + before, runner->text.count - before - after};
}

void runner_free(Runner *runner);

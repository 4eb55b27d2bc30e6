/* What the readers' fuzz targets share: reading bytes, and checking what a corpus promises. */
#pragma once

#include "fuzz.h"

#include "join/join.h"
#include "read/read.h"
#include "text/utf8.h"
#include "text/words.h"

static inline void expect(bool holds) {
    if (!holds) {
        abort();
    }
}

static inline void expect_text(Span text) {
    expect(!text.size || (utf8_valid_size(text) == text.size && !memchr(text.data, 0, text.size)));
}

static inline void expect_message(void *context, const char *message, const char *shareable) {
    (void)shareable;
    (void)context;
    expect_text(span_of(message));
}

static inline void expect_question(void *context, const Error *question, size_t words) {
    (void)words;
    expect_message(context, question->message, NULL);
    for (size_t i = 0; i < question->choice_count; i++) {
        expect_text(span_of(error_choice(question, i).sample));
    }
}

/* Returns the number of words. */
static inline size_t expect_corpus(const Corpus *corpus) {
    size_t words = 0;
    expect_text(span_of(corpus->reading));
    for (size_t row = 0; row < corpus->segments.count; row++) {
        const Segment *segment = &corpus->segments.items[row];
        expect(segment->id_size && !memchr(segment->id, '\t', segment->id_size) &&
               !memchr(segment->id, '\n', segment->id_size));
        expect_text(segment_id(segment));
        expect_text(segment_text(segment));
        words += count_words(segment_text(segment));
        for (size_t i = 0; i < corpus->columns.count; i++) {
            expect_text(corpus->columns.items[i].values[row]);
        }
    }
    return words;
}

/* Whether the two join. If they do, each of the hypothesis's words is somewhere. */
static inline bool joins_whole(const Corpus *reference, const Corpus *hypothesis,
                               JoinOptions options) {
    Join join = {0};
    Error error;
    bool joined = corpus_join(reference, hypothesis, options, &join, NULL, &error);
    size_t words = 0;
    for (size_t row = 0; joined && row < reference->segments.count; row++) {
        words += count_words(join.texts[row]);
    }
    for (size_t i = 0; joined && i < join.extra.count; i++) {
        words += count_words(segment_text(&join.extra.items[i]));
    }
    expect(!joined || words == expect_corpus(hypothesis));
    join_free(&join);
    return joined;
}

static inline void join_with_cues(const Corpus *corpus, JoinOptions options) {
    Corpus cues = {0};
    Error error;
    expect(read_corpus_bytes(
        "cues.srt", span_of("0:01 --> 0:03\na b c\n\n0:02 --> 0:04\nd\n\n0:06 --> 0:09\ne f"),
        &(ReadOptions){0}, &cues, NULL, &error));
    joins_whole(corpus, &cues, options);
    joins_whole(&cues, corpus, options);
    corpus_free(&cues);
}

static inline void fuzz_reading(const char *name, ReadOptions options, const uint8_t *data,
                                size_t size) {
    Corpus corpus = {0};
    Error error;
    Listener listener = {.warning = expect_message, .ambiguity = expect_question};
    if (read_corpus_bytes(name, (Span){(const char *)data, size}, &options, &corpus, &listener,
                          &error)) {
        JoinOptions joining = {.nist = options.nist, .threads = 1};
        expect(joins_whole(&corpus, &corpus, joining));
        joining.by_recording = size % 4 == 0;
        join_with_cues(&corpus, joining);
    } else {
        expect(error.status == STATUS_BAD_INPUT && error.message[0]);
        expect_question(NULL, &error, 0);
    }
    corpus_free(&corpus);
    /* One speaker alone, so that the other tiers are compared with that one's. */
    if (options.tiers.count) {
        options.with_other_speakers = true;
        options.tiers = (Strings){(char *[]){(char[]){"*A"}}, 1, 1};
        if (read_corpus_bytes(name, (Span){(const char *)data, size}, &options, &corpus, NULL,
                              &error)) {
            expect_corpus(&corpus);
        }
        corpus_free(&corpus);
    }
}

/* Options that choose every tier. */
static inline ReadOptions with_all_tiers(void) {
    static char pattern[] = "*";
    static char *patterns[] = {pattern};
    return (ReadOptions){.tiers = {patterns, 1, 1}};
}

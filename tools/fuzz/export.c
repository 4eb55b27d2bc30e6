/* Fuzzes adding tiers to an ELAN file or a TextGrid: the copy must read back. */
#include "reading.h"

#include "report/annotation/eaf.h"
#include "report/annotation/textgrid.h"

static void expect_readable(const Buffer *copy, const char *format, const TierNumbers *numbers) {
    Buffer pattern = {0};
    add_next_name("ref", numbers->last[TIER_REFERENCE], &pattern);
    buffer_add_text(&pattern, "@*");
    char *tier = buffer_release(&pattern);
    ReadOptions options = {.format = format, .tiers = {&tier, 1, 1}, .inspecting = true};
    Corpus corpus = {0};
    Error error;
    expect(read_corpus_bytes("copy", buffer_span(copy), &options, &corpus, NULL, &error));
    corpus_free(&corpus);
    free(tier);
}

static void export(const Scoring *scoring, Span bytes, TimedSegment *timeline) {
    const char *format = scoring->reference.corpus.format;
    bool eaf = strcmp(format, "eaf") == 0;
    Error error;
    Original original = {.source = {.path = "a", .error = &error}};
    ExportedRecording exported = {.scoring = scoring,
                                  .recording = {timeline, scoring->reference.count},
                                  .folder = span_of("results/annotations"),
                                  .media = span_of("./a.wav")};
    Stream copy = {0};
    if (original_decode(&original, bytes, NULL) &&
        (eaf ? note_eaf_tiers : note_textgrid_tiers)(&original, &exported.numbers) &&
        (eaf ? add_eaf_tiers : add_textgrid_tiers)(&exported, &original) &&
        original_write(&original, &copy)) {
        expect_readable(&copy.buffer, format, &exported.numbers);
    } else {
        expect(error.status == STATUS_BAD_INPUT);
    }
    buffer_free(&copy.buffer);
    original_free(&original);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Span bytes = {(const char *)data, size};
    Scoring scoring = {0};
    Corpus *corpus = &scoring.reference.corpus;
    ReadOptions options = {.tiers = {(char *[]){(char[]){"tx"}}, 1, 1}};
    TimedSegment *timeline = NULL;
    Error error;
    if (read_corpus_bytes("a", bytes, &options, corpus, NULL, &error) &&
        (strcmp(corpus->format, "eaf") == 0 || strcmp(corpus->format, "textgrid") == 0)) {
        scoring.reference.count = corpus->segments.count;
        if (timeline_make(&scoring, &timeline, &error)) {
            export(&scoring, bytes, timeline);
        }
    }
    free(timeline);
    corpus_free(corpus);
    return 0;
}

/* Fuzzes adding tiers to an ELAN file or a TextGrid: the copy must read as its source does. */
#include "reading.h"

#include "report/annotation/tiers.h"

static bool read_tier(Span bytes, const char *format, Corpus *corpus) {
    ReadOptions options = {.format = format, .tiers = {(char *[]){(char[]){"tx"}}, 1, 1}};
    Error error;
    return read_corpus_bytes("a", bytes, &options, corpus, NULL, &error);
}

static void expect_same(const Corpus *source, Span copy) {
    Corpus corpus = {0};
    expect(read_tier(copy, source->format, &corpus) &&
           corpus.segments.count == source->segments.count);
    for (size_t row = 0; row < corpus.segments.count; row++) {
        expect(span_equal(segment_text(&corpus.segments.items[row]),
                          segment_text(&source->segments.items[row])));
    }
    corpus_free(&corpus);
}

static void export(const Scoring *scoring, Span bytes, TimedSegment *timeline) {
    bool eaf = strcmp(scoring->reference.corpus.format, "eaf") == 0;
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
        expect_same(&scoring->reference.corpus, buffer_span(&copy.buffer));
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
    TimedSegment *timeline = NULL;
    Error error;
    if (read_tier(bytes, NULL, corpus) &&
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

/* Telling an aligner's silence from words that are spelled the same, as Turkish "sil" is. */
#include "read/labels/labels.h"

#include "text/words.h"

enum { NO_LABEL, SIL, SP, SPN, LABELS };

/* Rounding may leave this many seconds between intervals that touch. */
static const double TOUCHING = 0.011;

typedef struct {
    size_t whole[LABELS];
    bool in_sentence[LABELS];
    bool sil_opens, sil_inside; /* it starts a recording, or more follows it */
    bool has_gaps;              /* which an aligner that writes "sil" does not leave */
    size_t last;                /* the label of the interval before */
    double start, end;          /* of that interval */
} Silences;

static size_t label_of(Span text) {
    static const char *const SPELLINGS[] = {"sil", "sp", "spn", "SIL", "SP", "SPN"};
    for (size_t i = 0; text.size <= strlen("sil") && i < COUNT_OF(SPELLINGS); i++) {
        if (span_is(text, SPELLINGS[i])) {
            return i % SPN + 1;
        }
    }
    return NO_LABEL;
}

/* Interlinear text has abbreviations in capitals, so there only small letters count. */
bool is_pause_label(Span word, bool has_own_times) {
    size_t label = label_of(word);
    return label != NO_LABEL && word.data[0] == 's' && (label != SIL || has_own_times);
}

static void note_interval(Silences *silences, Span text, double start, double end) {
    size_t label = label_of(text);
    bool opens = !(start >= silences->start);
    silences->whole[label]++;
    silences->sil_opens |= opens && label == SIL;
    silences->sil_inside |= !opens && silences->last == SIL;
    silences->has_gaps |= !opens && start > silences->end + TOUCHING;
    silences->last = label;
    silences->start = start;
    silences->end = end;
}

/* Whether any label is silence. */
static bool find_silence(const Corpus *corpus, bool by_word, bool is_silence[LABELS]) {
    Silences silences = {.start = NAN};
    for (size_t row = 0; row < corpus->segments.count; row++) {
        Span rest = span_trim(corpus_text(corpus, row));
        const WordTime *time = by_word ? corpus->word_times[row] : NULL;
        if (!time) {
            note_interval(&silences, rest, corpus->starts[row], corpus->ends[row]);
        }
        for (Span word; time && next_word(&rest, &word); time++) {
            note_interval(&silences, word, time->start, time->end);
        }
    }
    if (!silences.whole[SIL] && !silences.whole[SP] && !silences.whole[SPN]) {
        return false;
    }
    for (size_t row = 0; !by_word && row < corpus->segments.count; row++) {
        Span text = span_trim(corpus_text(corpus, row));
        for (Span rest = text, word; next_word(&rest, &word);) {
            silences.in_sentence[label_of(word)] |= word.size < text.size;
        }
    }
    for (size_t label = SIL; label < LABELS; label++) {
        is_silence[label] = silences.whole[label] && !silences.in_sentence[label];
    }
    is_silence[SIL] &=
        is_silence[SP] || silences.sil_opens || (silences.sil_inside && !silences.has_gaps);
    return is_silence[SIL] || is_silence[SP] || is_silence[SPN];
}

/* The corpus owns the text and its times, and both only get shorter. */
static void drop_words(Segment *segment, WordTime *times, const bool *is_silence) {
    char *text = (char *)segment->text;
    size_t size = 0;
    const WordTime *time = times;
    for (Span rest = segment_text(segment), word; next_word(&rest, &word); time++) {
        if (!is_silence[label_of(word)]) {
            *times++ = *time;
            if (size) {
                text[size++] = ' ';
            }
            memmove(text + size, word.data, word.size);
            size += word.size;
        }
    }
    segment->text_size = (uint32_t)size;
}

bool drop_silence(Source *source) {
    Corpus *corpus = source->corpus;
    bool by_word = corpus->word_times && corpus_has_format(corpus, "ctm");
    bool is_silence[LABELS] = {false};
    if (!corpus->starts || source->options->nist || !find_silence(corpus, by_word, is_silence)) {
        return true;
    }
    size_t count = corpus->segments.count;
    bool *dropped = array_new(count, sizeof *dropped);
    if (!dropped) {
        return fail_memory(source->error);
    }
    for (size_t row = 0, left = count; row < count; row++) {
        Segment *segment = &corpus->segments.items[row];
        if (by_word && corpus->word_times[row]) {
            drop_words(segment, (WordTime *)corpus->word_times[row], is_silence);
        } else if (is_silence[label_of(span_trim(segment_text(segment)))]) {
            segment->text_size = 0;
            dropped[row] = corpus->ids == IDS_MADE && --left;
        }
    }
    corpus_drop(corpus, dropped);
    free(dropped);
    return source_describe(source, ", without an aligner's silences");
}

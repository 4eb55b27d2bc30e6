/* Fuzzes sclite's markup. The first byte picks the options; the rest is a reference, a line break
   and a hypothesis. */
#include "fuzz.h"

#include "sclite/sclite.h"
#include "score/measure.h"
#include "text/utf8.h"

static void insist(bool holds) {
    if (!holds) {
        abort();
    }
}

static void measure(Counting counting, TextPair pair) {
    Measurer *measurer = measurer_new(counting, 1);
    SegmentCounts counts;
    Path path = {0};
    Alignment alignment = {0};
    Error error;
    insist(measurer);
    if (measure_pair(measurer, pair, &counts, &path, &error)) {
        insist(path.count == counts.words.hits + edits_errors(counts.words));
        insist(measure_word_alignment(measurer, pair, &alignment, &error));
        insist(alignment.count == path.count);
        insist(measure_char_alignment(measurer, pair, true, &alignment, &error));
        insist(alignment.count == counts.chars.hits + edits_errors(counts.chars));
    } else {
        insist(counting.sclite.nist && error.status == STATUS_BAD_INPUT);
    }
    markup_survives(counting.sclite, pair.reference, pair.hypothesis);
    free(path.items);
    free(alignment.items);
    measurer_free(measurer);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Span rest = {(const char *)data + (size > 0), size - (size > 0)};
    if (!size || utf8_valid_size(rest) != rest.size) {
        return 0;
    }
    Buffer texts[2] = {0};
    Span line;
    for (size_t side = 0; side < 2 && span_next(&rest, '\n', &line); side++) {
        join_words(line, &texts[side]);
    }
    Counting counting = {.sclite.nist = data[0] & 1,
                         .sclite.optional_words = data[0] & 2,
                         .sclite.fragments = data[0] & 4,
                         .without_spaces = data[0] & 8,
                         .graphemes = data[0] & 64};
    measure(counting, (TextPair){buffer_span(&texts[0]), buffer_span(&texts[1])});
    buffer_free(&texts[0]);
    buffer_free(&texts[1]);
    return 0;
}

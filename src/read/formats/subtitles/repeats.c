/* Telling what captions show again from what was said again. */
#include "read/formats/subtitles/repeats.h"

/* Cues follow each other at once if no more seconds than this part them. */
static const double TOUCHING = 0.25;

enum { LEAST_ROLLED = 2, MOST_LINES_KEPT = 8 };

typedef struct {
    Span text;
    CueMarks marks;
    double end;
    size_t row; /* of the last cue that stays */
} ShownCue;

/* The bytes at the start of a cue that were the last lines of the one before. After a pause they
   must be whole lines. An overlap that leaves new words is the likelier. */
static size_t overlap(Span before, Span text, bool touches) {
    size_t whole = 0;
    Span line = {0};
    for (size_t i = 0; i < MOST_LINES_KEPT && before.size; i++) {
        if (before.size <= text.size && span_equal(before, span_slice(text, 0, before.size))) {
            if (before.size == text.size) {
                whole = touches ? text.size : 0;
            } else if (text.data[before.size] == '\n' ||
                       (touches && text.data[before.size] == ' ')) {
                return before.size;
            }
        }
        span_next(&before, '\n', &line);
    }
    return whole;
}

typedef struct {
    size_t cues, rolled, highlighted;
} Repeats;

/* Counts the signs of each effect. With `dropped`, also removes the repeats that `found` shows. */
static Repeats walk_cues(Corpus *corpus, const CueMarks *marks, Repeats found, bool *dropped) {
    Repeats repeats = {0};
    ShownCue shown = {0};
    for (size_t row = 0; row < corpus->segments.count; row++) {
        Segment *segment = &corpus->segments.items[row];
        ShownCue cue = {segment_text(segment), marks[row], corpus->ends[row], row};
        if (!cue.text.size) {
            continue;
        }
        bool touches = corpus->starts[row] <= shown.end + TOUCHING;
        bool same = span_equal(cue.text, shown.text);
        bool moves_on = same && shown.marks.place && cue.marks.place > shown.marks.place;
        /* Between two words, a highlighted line is shown with no mark. */
        bool rests = same && touches && shown.marks.place && !cue.marks.place;
        size_t kept = overlap(shown.text, cue.text, touches);
        repeats.cues++;
        repeats.highlighted += moves_on;
        repeats.rolled += kept && (!same || (shown.marks.has_times && !cue.marks.has_times));
        kept = found.highlighted && (moves_on || rests) ? cue.text.size : (found.rolled ? kept : 0);
        if (dropped && kept == cue.text.size) {
            dropped[row] = true;
            cue.row = shown.row;
            corpus->ends[cue.row] = fmax(corpus->ends[cue.row], cue.end);
        } else if (dropped && kept) {
            segment->text += kept + 1;
            segment->text_size -= (uint32_t)kept + 1;
        }
        cue.marks.place = rests ? shown.marks.place : cue.marks.place;
        shown = cue;
    }
    return repeats;
}

bool drop_repeated_captions(Source *source, const CueMarks *marks) {
    Corpus *corpus = source->corpus;
    Repeats found = walk_cues(corpus, marks, (Repeats){0}, NULL);
    if (found.rolled < LEAST_ROLLED || found.rolled * 3 <= found.cues) {
        found.rolled = 0;
    }
    if (!found.rolled && !found.highlighted) {
        return true;
    }
    bool *dropped = array_new(corpus->segments.count, sizeof *dropped);
    if (!dropped) {
        return fail_memory(source->error);
    }
    walk_cues(corpus, marks, found, dropped);
    corpus_drop(corpus, dropped);
    free(dropped);
    return source_describe(source, ", %s captions", found.rolled ? "rolling" : "highlighted");
}

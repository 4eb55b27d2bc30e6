/* SRT and WebVTT. The timing lines cut the file into cues; what lies between two of them is one
   cue's text, and then whatever leads up to the next. */
#include "read/formats/readers.h"
#include "read/formats/subtitles/repeats.h"
#include "read/labels/labels.h"
#include "read/times.h"
#include "text/utf8.h"
#include "text/words.h"

#include <unicode/uchar.h>

enum { LINES_TRIED = 3 };

typedef struct {
    Source *source;
    bool is_vtt;
    bool open; /* `cue` has its times */
    Entry cue;
    uint64_t number; /* the last cue number of an SRT file */
    bool numbered;
    ARRAY(CueMarks) marks;
    Buffer text, voices;
} Subtitles;

/* In the digits of any script, and perhaps with direction marks. */
static bool parse_cue_number(Span line, uint64_t *number) {
    line = trim_name(line);
    *number = 0;
    for (size_t at = 0; at < line.size;) {
        int32_t digit = u_charDigitValue((UChar32)utf8_next(line, &at));
        if (digit < 0) {
            return false;
        }
        *number = *number * 10 + (uint64_t)digit;
    }
    return line.size > 0;
}

static bool parse_timing(Span line, Entry *cue) {
    size_t arrow = span_find(line, "-->");
    Span rest = span_slice(line, size_min(arrow + strlen("-->"), line.size), line.size);
    Span end = {0};
    return span_has(span_slice(line, 0, arrow), ':') && next_field(&rest, &end) &&
           parse_time(span_slice(line, 0, arrow), &cue->start) && parse_time(end, &cue->end);
}

static bool is_broken_timing(Span line) {
    line = span_trim(line);
    Span start = span_slice(line, 0, span_find(line, ">"));
    return start.size < line.size && span_ends_with(start, "-") && span_has(start, ':') &&
           (is_digit(line.data[0]) || line.data[0] == '-');
}

bool looks_like_vtt(const Source *source) {
    Span text = source->text;
    Span first = {0};
    return next_field(&text, &first) && span_is(first, "WEBVTT");
}

bool looks_like_srt(const Source *source) {
    Lines lines = {source->text, 0};
    Span line = {0};
    Entry cue = {0};
    uint64_t number = 0;
    for (size_t i = 0; i < LINES_TRIED && next_filled_line(&lines, &line); i++) {
        if (!parse_cue_number(line, &number)) {
            return parse_timing(line, &cue);
        }
    }
    return false;
}

/* Takes the last line off text that does not end in a newline. */
static Span take_last_line(Span *text) {
    size_t start = text->size;
    while (start && text->data[start - 1] != '\n') {
        start--;
    }
    Span line = span_slice(*text, start, text->size);
    text->size = start ? start - 1 : 0;
    return span_trim(line);
}

static Span without_final_space(Span text) {
    Span trimmed = span_trim(text);
    return trimmed.size ? (Span){text.data, (size_t)(trimmed.data + trimmed.size - text.data)}
                        : trimmed;
}

/* A number is the next cue's, and no word, where it stands as one does or continues the count. */
static Span without_cue_number(Subtitles *subtitles, Span between, bool before_timing) {
    Span before = without_final_space(between);
    Span after = span_slice(between, before.size, between.size);
    bool touches = before_timing && span_find(after, "\n") + 1 == after.size;
    uint64_t number = 0;
    if (!parse_cue_number(take_last_line(&before), &number)) {
        return between;
    }
    Span above = before;
    bool apart =
        before.size ? !take_last_line(&above).size : !subtitles->open || between.data[0] == '\n';
    bool counts_on = subtitles->numbered && number == subtitles->number + 1;
    if (apart + touches + counts_on < 2) {
        return between;
    }
    subtitles->numbered = true;
    subtitles->number = number;
    return before;
}

/* A WebVTT cue ends at an empty line. Notes, styles and the next cue's identifier may follow. Teams
   puts an empty line before the text too. */
static Span without_blocks(Subtitles *subtitles, Span between, bool before_timing) {
    size_t end = span_starts_with(between, "\n") ? 0 : span_find(between, "\n\n");
    if (end == between.size) {
        return without_cue_number(subtitles, between, before_timing);
    }
    Span text = span_slice(between, 0, end);
    Lines lines = {between, subtitles->cue.line};
    bool after_empty = false;
    for (Span line, first; next_line(&lines, &line);) {
        Span rest = line;
        if (after_empty && next_field(&rest, &first) &&
            !place_in_list("note style region", first) && (lines.rest.size || !before_timing)) {
            Span block = span_slice(between, (size_t)(line.data - between.data), between.size);
            block.size = span_find(block, "\n\n");
            if (span_trim(text).size) {
                doubt_source(subtitles->source, lines.number, count_words(block),
                             "'%s' is in no cue; remove the blank line before it, or give it times",
                             excerpt(line).text);
            } else {
                text = block;
            }
        }
        after_empty = !line.size || (after_empty && !span_trim(line).size);
    }
    Span before = without_final_space(between);
    subtitles->numbered = parse_cue_number(take_last_line(&before), &subtitles->number);
    return text;
}

static bool add_cue(Subtitles *subtitles, Span raw) {
    Source *source = subtitles->source;
    Entry *cue = &subtitles->cue;
    buffer_clear(&subtitles->text);
    buffer_clear(&subtitles->voices);
    CueMarks marks = clean_cue(raw, subtitles->is_vtt, &subtitles->text, &subtitles->voices);
    if (!ARRAY_PUSH(subtitles->marks, marks)) {
        return fail_memory(source->error);
    }
    if (!source_keep(source, &subtitles->text, &cue->text) ||
        (subtitles->voices.size && !source_keep(source, &subtitles->voices, &cue->speaker)) ||
        !buffer_check(&subtitles->voices, source->error)) {
        return false;
    }
    cue->text = span_trim(cue->text);
    return source_add(source, cue);
}

static bool close_cue(Subtitles *subtitles, Span between, bool before_timing) {
    if (subtitles->is_vtt) {
        return !subtitles->open ||
               add_cue(subtitles, without_blocks(subtitles, between, before_timing));
    }
    between = without_cue_number(subtitles, between, before_timing);
    if (!subtitles->open && span_trim(between).size) {
        if (!before_timing) {
            return fail_source(subtitles->source, 1,
                               "no line has times as SRT writes them, '00:00:01,000 --> "
                               "00:00:02,000'; check --format");
        }
        warn_source(subtitles->source, 1, excerpt(between).text,
                    "what stands before the first cue is skipped");
    }
    return !subtitles->open || add_cue(subtitles, between);
}

static bool read_cues(Subtitles *subtitles) {
    Source *source = subtitles->source;
    const char *from = source->text.data;
    const char *end = from + source->text.size;
    Lines lines = {source->text, 0};
    for (Span line; next_line(&lines, &line);) {
        Entry cue = {.timed = true, .line = lines.number};
        if (parse_timing(line, &cue)) {
            if (!close_cue(subtitles, (Span){from, (size_t)(line.data - from)}, true)) {
                return false;
            }
            subtitles->cue = cue;
            subtitles->open = true;
            from = end - lines.rest.size;
        } else if (is_broken_timing(line)) {
            return fail_source(source, lines.number,
                               "'%s' is not a cue's times; write them as 00:00:01.000 --> "
                               "00:00:02.000",
                               excerpt(line).text);
        }
    }
    return close_cue(subtitles, (Span){from, (size_t)(end - from)}, false);
}

static bool read_subtitles(Source *source, bool is_vtt) {
    Subtitles subtitles = {.source = source, .is_vtt = is_vtt};
    source->corpus->ids = IDS_MADE;
    bool ok = read_cues(&subtitles) && source_describe(source, is_vtt ? "WebVTT" : "SRT") &&
              drop_repeated_captions(source, subtitles.marks.items) && take_labels(source);
    free(subtitles.marks.items);
    buffer_free(&subtitles.text);
    buffer_free(&subtitles.voices);
    return ok;
}

bool read_srt(Source *source) {
    return read_subtitles(source, false);
}

bool read_vtt(Source *source) {
    if (!looks_like_vtt(source) && !looks_like_srt(source)) {
        return fail_source(source, 1, "a WebVTT file starts with WEBVTT; check --format");
    }
    return read_subtitles(source, true);
}

/* SRT and WebVTT: their tags, captions that show the same words again, and their cues. */
#include "read/formats/readers.h"
#include "read/labels/labels.h"
#include "read/times.h"
#include "text/utf8.h"
#include "text/words.h"

#include <unicode/uchar.h>

/* What a cue's tags did. */
typedef struct {
    size_t place;   /* the sum of their offsets in the text, which grows as a highlight moves on */
    bool has_times; /* of words; `place` is then 0 */
} CueMarks;

enum { LONGEST_REFERENCE = 12, LONGEST_TAG = 1000, LINES_TRIED = 3 };

/* HTML's names, in runs of consecutive code points. */
static const struct {
    uint32_t first;
    const char *names;
} REFERENCES[] = {
    {0x22, "quot"},
    {0x26, "amp apos"},
    {0x3C, "lt equals gt"},
    {0xA0, "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg "
           "plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 "
           "iquest Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml "
           "Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash "
           "Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring "
           "aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve "
           "oacute ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml"},
    {0x152, "OElig oelig"},
    {0x2002, "ensp emsp"},
    {0x200C, "zwnj zwj lrm rlm"},
    {0x2013, "ndash mdash"},
    {0x2018, "lsquo rsquo sbquo"},
    {0x201C, "ldquo rdquo bdquo"},
    {0x2026, "hellip"},
    {0x20AC, "euro"},
};

/* The character that "amp" or "#x26" stands for, or 0. */
static uint32_t referenced(Span name) {
    if (span_starts_with(name, "#")) {
        char digits[LONGEST_REFERENCE] = {0};
        bool hex = span_starts_with(name, "#x") || span_starts_with(name, "#X");
        memcpy(digits, name.data + 1 + hex, name.size - 1 - hex);
        char *end = NULL;
        unsigned long value = strtoul(digits, &end, hex ? 16 : 10);
        return !*end && is_text_character(value) ? (uint32_t)value : 0;
    }
    for (size_t i = 0; i < COUNT_OF(REFERENCES); i++) {
        Span names = span_of(REFERENCES[i].names);
        uint32_t character = REFERENCES[i].first;
        for (Span known; span_next(&names, ' ', &known); character++) {
            if (span_equal(known, name)) {
                return character;
            }
        }
    }
    return 0;
}

/* What stands between the first byte and `close`; its data is NULL if that is not near. */
static Span enclosed(Span rest, char close, size_t reach) {
    const char *end = memchr(rest.data + 1, close, size_min(rest.size - 1, reach));
    return end ? (Span){rest.data + 1, (size_t)(end - rest.data - 1)} : (Span){0};
}

static void add_space(Buffer *out, bool breaks_line) {
    if (out->size && !strchr(" \n", out->data[out->size - 1])) {
        buffer_add_byte(out, ' ');
    }
    if (out->size && breaks_line) {
        out->data[out->size - 1] = '\n';
    }
}

/* Appends one byte or one reference, and returns the bytes that it took. */
static size_t add_decoded(Span rest, Buffer *out) {
    Span name = rest.data[0] == '&' ? enclosed(rest, ';', LONGEST_REFERENCE) : (Span){0};
    uint32_t character = name.size ? referenced(name) : 0;
    if (character) {
        utf8_add(out, character);
        return name.size + 2;
    }
    if (strchr(" \t\n", rest.data[0])) {
        add_space(out, rest.data[0] == '\n');
    } else {
        buffer_add_byte(out, rest.data[0]);
    }
    return 1;
}

static Span tag_name(Span tag) {
    size_t start = span_starts_with(tag, "/");
    size_t end = start;
    while (end < tag.size && !strchr(" \t\n./", tag.data[end])) {
        end++;
    }
    return span_slice(tag, start, end);
}

/* Buckwalter writes letters as angle brackets, so an unknown name with spaces is no tag. */
static bool is_tag(Span tag, bool is_vtt) {
    Span name = tag_name(tag);
    if (span_has(tag, '<') || !name.size) {
        return false;
    }
    if (place_in_list("font span", name) || (is_vtt && place_in_list("v lang", name))) {
        return true;
    }
    tag = span_trim(tag);
    return (!span_has(tag, ' ') || span_is(tag, "br /")) && !span_has(tag, '\n') &&
           (is_vtt || place_in_list("i b u s em strong br", name));
}

static void add_voice(Span tag, Buffer *voices) {
    Span name = {0};
    next_field(&tag, &name);
    tag = span_trim(tag);
    size_t before = voices->size;
    buffer_add_text(voices, before && tag.size ? "+" : "");
    for (size_t at = 0; tag.data && at < tag.size;) {
        at += add_decoded(span_slice(tag, at, tag.size), voices);
    }
    Span all = buffer_span(voices);
    if (all.size == 2 * before + 1 && before &&
        span_equal(span_slice(all, 0, before), span_slice(all, before + 1, all.size))) {
        voices->size = before;
    }
}

/* Appends the cue's lines without tags, with character references decoded and with single spaces,
   and the names in its <v> tags with "+" between. SRT has few tags, so there <unk> and the like
   are text. */
static CueMarks clean_cue(Span cue, bool is_vtt, Buffer *text, Buffer *voices) {
    CueMarks marks = {0};
    /* Ruby text repeats the word below it as a reading aid. */
    bool in_ruby_text = false;
    for (size_t at = 0; cue.data && at < cue.size;) {
        Span rest = span_slice(cue, at, cue.size);
        bool is_code = !is_vtt && span_starts_with(rest, "{\\");
        Span tag = is_code || rest.data[0] == '<' ? enclosed(rest, is_code ? '}' : '>', LONGEST_TAG)
                                                  : (Span){0};
        if (!tag.size || !(is_code || is_tag(tag, is_vtt))) {
            at += in_ruby_text ? 1 : add_decoded(rest, text);
            continue;
        }
        at += tag.size + 2;
        Span name = tag_name(tag);
        if (span_is(name, "rt") || span_is(name, "ruby")) {
            in_ruby_text = span_is(name, "rt") && tag.data[0] != '/';
        } else if (span_is(name, "v") && tag.data[0] != '/') {
            add_voice(tag, voices);
        } else if (span_is_ignoring_ascii_case(name, "br")) {
            add_space(text, true);
        } else if (!span_is(name, "v")) {
            marks.place += text->size;
            marks.has_times |= is_digit(tag.data[0]);
        }
    }
    marks.place = marks.has_times ? 0 : marks.place;
    return marks;
}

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
    for (size_t row = 0; marks && row < corpus->segments.count; row++) {
        Segment *segment = &corpus->segments.items[row];
        ShownCue cue = {segment_text(segment), marks[row], corpus->ends[row], row};
        if (!cue.text.size) {
            continue;
        }
        bool touches = corpus->starts[row] <= shown.end + TOUCHING;
        bool same = span_equal(cue.text, shown.text);
        bool highlight_moves = same && shown.marks.place && cue.marks.place > shown.marks.place;
        /* Between two words, a highlighted line is shown with no mark. */
        bool highlight_rests = same && touches && shown.marks.place && !cue.marks.place;
        size_t kept = overlap(shown.text, cue.text, touches);
        repeats.cues++;
        repeats.highlighted += highlight_moves;
        repeats.rolled += kept && (!same || (shown.marks.has_times && !cue.marks.has_times));
        kept = found.highlighted && (highlight_moves || highlight_rests)
                   ? cue.text.size
                   : (found.rolled ? kept : 0);
        if (dropped && kept == cue.text.size) {
            dropped[row] = true;
            cue.row = shown.row;
            corpus->ends[cue.row] = fmax(corpus->ends[cue.row], cue.end);
        } else if (dropped && kept) {
            segment->text += kept + 1;
            segment->text_size -= (uint32_t)kept + 1;
        }
        cue.marks.place = highlight_rests ? shown.marks.place : cue.marks.place;
        shown = cue;
    }
    return repeats;
}

/* The corpus holds one file's cues, each with its `marks`. Where the captions roll, grow or are
   highlighted word by word, leaves each word only in the cue that first shows it. */
static bool drop_repeated_captions(Source *source, const CueMarks *marks) {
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

/* The timing lines cut the file into cues. What lies between two of them is one cue's text, and
   then whatever leads up to the next. */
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

/* A last line of digits is the next cue's number if two of these hold: a blank line is above it,
   the times are right below it, and it continues the count. */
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
                note_ambiguity(
                    subtitles->source, lines.number, count_words(block),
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

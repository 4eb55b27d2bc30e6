/* Moving labels out of the text, and gathering the lines that stand under one. */
#include "read/labels/labels.h"

#include "read/labels/label.h"
#include "text/words.h"

#include <unicode/uchar.h>

enum { MOST_TITLE_LINES = 5 };

/* One row with its labels set apart. */
typedef struct {
    Span speaker, text;
    double start, end;
} LabelledRow;

typedef struct {
    Source *source;
    LabelStyle style;
    bool in_cues;
    bool has_arrows; /* captions mark a new speaker with ">>" */
    bool after_heading, opens_block;
    bool named, timed; /* a name or a clock has been taken */
    Buffer text, speakers;
} LabelPass;

/* In Buckwalter, ">" is a letter and ">>" may be a word. */
static bool has_arrows(const Corpus *corpus) {
    bool found = false;
    for (size_t row = 0; row < size_min(corpus->segments.count, LINES_JUDGED); row++) {
        Span text = corpus_text(corpus, row);
        found |= span_starts_with(text, ">>") || span_find(text, "\n>>") < text.size;
        for (Span word; span_has(text, '>') && next_word(&text, &word);) {
            size_t at = span_find(word, ">") + 1;
            if (at < word.size && word.data[at] != '>' && u_isalpha(word.data[at])) {
                return false;
            }
        }
    }
    return found;
}

/* `inside`: the line is not the first of its cue, and has no sign of a new speaker. */
static bool is_speaker(const LabelPass *pass, const LineLabel *label, Span voice, bool inside) {
    const LabelStyle *style = &pass->style;
    bool recurs = name_recurs(style, label->name);
    if (label->clock_follows && (style->clocks || !label->sayable) &&
        (label->kind > NAME_PHRASE || !label->sayable)) {
        return label->kind > NAME_PHRASE || style->clocks;
    }
    if (!label->has_colon) {
        return (label->kind == NAME_NUMBERED && label->name.data[0] == 'S') ||
               (style->headings && may_be_heading(label) && !pass->after_heading && !inside &&
                (recurs || pass->opens_block || style->on_every_row));
    }
    if (is_evident_speaker(label, pass->in_cues) || same_name(label->name, voice)) {
        return true;
    }
    return style->names && ((recurs && label->kind > NAME_SMALL) ||
                            (!inside && (style->on_every_row || label->kind == NAME_CAPITAL)));
}

static void add_speech(LabelPass *pass, Span speech) {
    if (!pass->has_arrows) {
        append_words(&pass->text, speech);
    }
    for (Span word; pass->has_arrows && next_word(&speech, &word);) {
        append_words(&pass->text, span_is(word, ">>") ? (Span){0} : word);
    }
}

static void unlabel_line(LabelPass *pass, Span line, Span voice, LabelledRow *row) {
    bool inside = pass->text.size && !span_starts_with(line, "-");
    while (pass->has_arrows && span_starts_with(line, ">")) {
        line = span_trim(span_slice(line, 1, line.size));
        inside = false;
    }
    LineLabel label = parse_label(line);
    bool timed = !isnan(label.start) && (pass->style.clocks || !label.sayable);
    pass->opens_block |= timed;
    bool named =
        label.kind && (timed || isnan(label.start)) && is_speaker(pass, &label, voice, inside);
    timed &= named || !label.clock_follows;
    Span speech = named ? label.speech : (timed ? label.from_name : line);
    if (named && !span_equal(label.name, buffer_span(&pass->speakers))) {
        buffer_add_text(&pass->speakers, pass->speakers.size ? "+" : "");
        buffer_add(&pass->speakers, label.name);
    }
    if (timed && isnan(row->start)) {
        row->start = label.start;
        row->end = label.end;
    }
    pass->named |= named;
    pass->timed |= timed;
    pass->after_heading = !speech.size && (named || pass->after_heading);
    pass->opens_block &= !speech.size;
    add_speech(pass, speech);
}

static bool unlabel_row(LabelPass *pass, Span text, Span voice, LabelledRow *row) {
    *row = (LabelledRow){.start = NAN, .end = NAN};
    buffer_clear(&pass->text);
    buffer_clear(&pass->speakers);
    pass->opens_block |= !span_trim(text).size;
    Lines lines = {text, 0};
    for (Span line; next_filled_line(&lines, &line);) {
        unlabel_line(pass, line, voice, row);
    }
    return source_keep(pass->source, &pass->text, &row->text) &&
           source_keep(pass->source, &pass->speakers, &row->speaker);
}

static void set_text(Segment *segment, Span text) {
    segment->text = text.data;
    segment->text_size = (uint32_t)text.size;
}

/* A label holds until the next, unless the speech began without one. */
static bool set_speakers(Corpus *corpus, const LabelledRow *rows, const bool *dropped) {
    Span *speakers = corpus_need_column(corpus, span_of(COLUMN_SPEAKER));
    Span speaker = {0};
    bool holds = true;
    for (size_t row = 0; speakers && row < corpus->segments.count; row++) {
        speaker = rows[row].speaker.size || !holds ? rows[row].speaker : speaker;
        holds &= speaker.size || !rows[row].text.size || dropped[row];
        speakers[row] = speakers[row].size ? speakers[row] : speaker;
    }
    return speakers != NULL;
}

static bool has_label(const LabelledRow *row) {
    return row->speaker.size || !isnan(row->start);
}

/* Where labels stand above the speech, blank lines and labels are no segments. Elsewhere a label
   alone is a segment in which nothing was heard. A title stands apart from the first speaker. */
static void drop_headings(const Source *source, const LabelledRow *rows, bool *dropped) {
    size_t count = source->corpus->segments.count;
    size_t first = 0;
    size_t titles = 0;
    for (; first < count && !has_label(&rows[first]); first++) {
        titles += rows[first].text.size > 0;
    }
    size_t speech = first;
    while (speech < count && !rows[speech].text.size) {
        speech++;
    }
    if (speech == count) {
        return;
    }
    bool stand_above = speech > first && !rows[speech].speaker.size;
    bool has_title = titles && titles <= MOST_TITLE_LINES &&
                     (stand_above || (rows[first].speaker.size &&
                                      (!rows[first - 1].text.size || !isnan(rows[first].start))));
    for (size_t row = 0; row < count; row++) {
        dropped[row] = (stand_above && !rows[row].text.size) || (has_title && row < first);
    }
    if (has_title) {
        warn_source(source, 1, excerpt(rows[0].text).text,
                    "what stands before the first label is skipped");
    }
}

/* A segment runs from one clock to the next. Those of several speakers share that time. */
static bool set_times(LabelPass *pass, const LabelledRow *rows, bool *dropped) {
    Corpus *corpus = pass->source->corpus;
    size_t count = corpus->segments.count;
    if (!corpus_need_times(corpus)) {
        return fail_memory(pass->source->error);
    }
    corpus->ids = IDS_MADE;
    const LabelledRow *clock = &(LabelledRow){.end = NAN};
    for (size_t row = 0, next = 0, last = 0; row < count; row = last) {
        clock = isnan(rows[row].start) ? clock : &rows[row];
        while (next < count && (next <= row || !(rows[next].start > clock->start))) {
            next++;
        }
        corpus->starts[row] = clock->start;
        corpus->ends[row] = clock->end >= clock->start ? clock->end
                            : next < count             ? rows[next].start
                                                       : NAN;
        dropped[row] |= !rows[row].text.size && !has_label(&rows[row]);
        buffer_clear(&pass->text);
        buffer_add(&pass->text, rows[row].text);
        for (last = row + 1; !dropped[row] && last < count && !has_label(&rows[last]); last++) {
            append_words(&pass->text, rows[last].text);
            dropped[last] = true;
        }
        Span text = {0};
        if (!source_keep(pass->source, &pass->text, &text) ||
            !corpus_check_size(corpus, &corpus->segments.items[row], text, pass->source->error)) {
            return false;
        }
        set_text(&corpus->segments.items[row], text);
    }
    return true;
}

static bool unlabel(LabelPass *pass, LabelledRow *rows, bool *dropped) {
    Source *source = pass->source;
    Corpus *corpus = source->corpus;
    const Column *voices = corpus_column(corpus, span_of(COLUMN_SPEAKER));
    for (size_t row = 0; row < corpus->segments.count; row++) {
        Segment *segment = &corpus->segments.items[row];
        pass->opens_block |= pass->in_cues && span_has(segment_text(segment), '\n');
        if (!unlabel_row(pass, segment_text(segment), column_value(voices, row), &rows[row])) {
            return false;
        }
        set_text(segment, rows[row].text);
    }
    if (!pass->in_cues) {
        drop_headings(source, rows, dropped);
    }
    if ((pass->named && !set_speakers(corpus, rows, dropped) && !fail_memory(source->error)) ||
        (pass->style.clocks && pass->timed && !pass->in_cues && !set_times(pass, rows, dropped))) {
        return false;
    }
    corpus_drop(corpus, dropped);
    return !(pass->named || pass->timed) ||
           source_describe(source, ", %s%s%s as labels", pass->named ? "speakers" : "",
                           pass->named && pass->timed ? " and " : "", pass->timed ? "times" : "");
}

bool take_labels(Source *source) {
    Corpus *corpus = source->corpus;
    if (span_is(span_of(source->options->speaker_column), "none")) {
        return true;
    }
    LabelPass pass = {.source = source,
                      .in_cues = corpus->starts != NULL,
                      .has_arrows = has_arrows(corpus),
                      .opens_block = true};
    bool ok = judge_labels(source, &pass.style);
    if (ok && (pass.style.any || pass.in_cues || pass.has_arrows)) {
        LabelledRow *rows = array_new(corpus->segments.count, sizeof *rows);
        bool *dropped = array_new(corpus->segments.count, sizeof *dropped);
        ok = rows && dropped ? unlabel(&pass, rows, dropped) : fail_memory(source->error);
        free(rows);
        free(dropped);
    }
    dictionary_free(&pass.style.seen);
    buffer_free(&pass.text);
    buffer_free(&pass.speakers);
    return ok;
}

/* Judging whether a file has labels. They recur, start the file, and stand on many of its lines;
   the colons of prose do not. */
#include "read/labels/label.h"

#include "read/times.h"
#include "text/words.h"

enum { TITLE_LINES = 5, FEW_SPEAKERS = 4 };

/* The lines that have one kind of label. */
typedef struct {
    size_t count, words;
    size_t first; /* how many lines stand before the first of them */
    Span example;
    size_t line;
    size_t distinct, repeated, recurring; /* names; those seen again; and the lines of those */
    size_t kinds[NAME_NUMBERED + 1];
    size_t evident;
    bool has_digits;
} LabelCount;

typedef struct {
    LabelStyle *style;
    bool in_cues;
    size_t rows;       /* that hold more than a clock, or a name and a colon */
    size_t lines;      /* that hold more than a clock */
    size_t named_rows; /* that start with a name and a colon */
    bool row_counts;   /* a line of the row has counted it */
    size_t spoken;     /* lines that hold more than a label */
    LabelCount names, phrases, headings, clocks;
    size_t numbered, backwards;
    size_t listed; /* headings that are followed by another, as in a list of words */
    double clock;
    bool starts_early, after_heading;
} LabelTally;

typedef enum { SPEECH, LIKELY_SPEECH, LIKELY_LABELS, LABELS } LabelVerdict;

bool name_recurs(const LabelStyle *style, Span name) {
    uint32_t number = dictionary_find(&style->seen, name);
    return number != NOT_FOUND && style->recurs[number];
}

bool may_be_heading(const LineLabel *label) {
    return label->kind >= NAME_CASELESS && !label->has_colon && !label->clock_follows &&
           !span_ends_with(label->name, ".") && !span_ends_with(label->name, ",");
}

static void count_line(const LabelTally *tally, LabelCount *count, Span line, size_t number) {
    if (!count->count++) {
        count->first = tally->lines;
        count->example = line;
        count->line = number;
    }
}

static bool count_name(LabelTally *tally, LabelCount *count, const LineLabel *label) {
    LabelStyle *style = tally->style;
    size_t known = style->seen.keys.count;
    uint32_t number = dictionary_add(&style->seen, label->name);
    if (number == known) {
        count->distinct++;
    } else if (number != NOT_FOUND) {
        count->repeated += !style->recurs[number];
        count->recurring += style->recurs[number] ? 1 : 2;
        style->recurs[number] = true;
    }
    count->words += count_words(label->name);
    count->kinds[label->kind]++;
    count->evident += is_evident_speaker(label, tally->in_cues);
    count->has_digits |= has_digit(label->name);
    return number != NOT_FOUND;
}

static bool tally_line(LabelTally *tally, Span line, size_t number) {
    LineLabel label = parse_label(line);
    if (!isnan(label.start)) {
        count_line(tally, &tally->clocks, line, number);
        tally->starts_early |=
            !label.sayable || (tally->clocks.count == 1 && label.start < LATEST_FIRST_CLOCK);
        tally->backwards += label.start < tally->clock;
        tally->clock = label.start;
        tally->clocks.words += 3;
        tally->style->any |= !label.sayable;
    }
    if (!label.from_name.size) {
        return true;
    }
    bool is_heading = may_be_heading(&label);
    tally->listed += is_heading && tally->after_heading;
    tally->after_heading = is_heading && !tally->after_heading;
    LabelCount *count = tally->after_heading        ? &tally->headings
                        : !label.has_colon          ? NULL
                        : label.kind == NAME_PHRASE ? &tally->phrases
                                                    : &tally->names;
    if (count) {
        count_line(tally, count, line, number);
    }
    tally->numbered += label.kind == NAME_NUMBERED;
    tally->spoken += label.speech.size || !label.clock_follows;
    tally->named_rows += label.has_colon && !tally->row_counts;
    tally->row_counts |= label.speech.size || !label.has_colon;
    tally->lines++;
    return !count || count_name(tally, count, &label);
}

static bool is_on_every_row(const LabelTally *tally) {
    return tally->named_rows * 4 >= tally->rows * 3;
}

static LabelVerdict judge_names(const LabelTally *tally, bool timed) {
    const LabelCount *names = &tally->names;
    size_t count = names->count;
    bool on_most = (count + size_min(count, tally->phrases.recurring)) * 2 > tally->rows;
    bool recur = names->recurring * 2 > count;
    if (count < 2 || names->evident == count) {
        bool all_phrases = tally->phrases.recurring > FEW_SPEAKERS && is_on_every_row(tally);
        return all_phrases ? LIKELY_SPEECH : SPEECH;
    }
    if (is_on_every_row(tally) && on_most) {
        /* Different names with digits are ids, or headings that were read out. */
        bool in_full = tally->in_cues && names->kinds[NAME_CAPITAL] == count &&
                       names->words >= 2 * count && !names->has_digits;
        return recur || timed || in_full         ? LABELS
               : names->has_digits               ? SPEECH
               : names->distinct <= FEW_SPEAKERS ? LIKELY_LABELS
                                                 : LIKELY_SPEECH;
    }
    bool capital = (names->kinds[NAME_CAPITAL] + names->kinds[NAME_NUMBERED]) * 2 > count;
    bool take_turns = names->repeated > 1 ? names->first <= TITLE_LINES || on_most
                                          : !names->first && names->distinct > 1;
    if (recur && take_turns && (capital || (on_most && !names->kinds[NAME_SMALL]))) {
        return LABELS;
    }
    bool may_be = on_most || (!names->first && names->distinct > 1 && names->repeated);
    return may_be && names->evident * 2 <= count ? LIKELY_SPEECH : SPEECH;
}

static LabelVerdict judge_headings(const LabelTally *tally, bool timed) {
    const LabelCount *headings = &tally->headings;
    size_t count = headings->count;
    if (headings->first > (timed ? TITLE_LINES : 0) || count * 4 < tally->lines ||
        headings->recurring * 2 <= count || tally->listed * 2 >= count ||
        headings->evident == count) {
        return SPEECH;
    }
    return headings->distinct > 1 && (timed || headings->repeated > 1) ? LABELS : LIKELY_LABELS;
}

static LabelVerdict judge_clocks(const LabelTally *tally) {
    const LabelCount *clocks = &tally->clocks;
    if (clocks->count < 2 || !tally->spoken) {
        return SPEECH;
    }
    bool many = clocks->count * 4 >= tally->lines;
    if (tally->starts_early && tally->backwards * 10 <= clocks->count &&
        (many || clocks->first <= TITLE_LINES)) {
        return LABELS;
    }
    return many ? LIKELY_SPEECH : SPEECH;
}

/* Whether to go on as if they were labels. */
static bool accept_verdict(const Source *source, const LabelTally *tally, const LabelCount *count,
                           LabelVerdict verdict) {
    bool are_labels = verdict >= LIKELY_LABELS;
    if (verdict == SPEECH || verdict == LABELS) {
        return are_labels;
    }
    if (span_is(span_of(source->options->speaker_column), "labels")) {
        return true;
    }
    Error question;
    fail_input(&question, source->path, count->line,
               "cannot tell whether lines such as '%s' start with speech, or with a speaker's name "
               "or a time",
               excerpt(count->example).text);
    for (int i = 0; i < 2; i++) {
        bool labels = are_labels == !i;
        offer_source(source, &question, "speaker-column", span_of(labels ? "labels" : "none"),
                     labels ? "they are labels, and are not scored" : "they are words");
    }
    size_t samples = source->corpus->segments.count / size_max(tally->rows, 1) + 1;
    report_ambiguity(source->listener, &question, 2 * count->words * samples);
    return are_labels;
}

bool judge_labels(const Source *source, LabelStyle *style) {
    const Corpus *corpus = source->corpus;
    LabelTally tally = {.style = style, .in_cues = corpus->starts != NULL};
    for (size_t row = 0; row < corpus->segments.count && tally.lines < LINES_JUDGED; row++) {
        const Segment *segment = &corpus->segments.items[row];
        Lines lines = {segment_text(segment), 0};
        tally.row_counts = false;
        for (Span line; tally.lines < LINES_JUDGED && next_filled_line(&lines, &line);) {
            if (!tally_line(&tally, line, segment->line)) {
                return fail_memory(source->error);
            }
        }
        tally.rows += tally.row_counts;
    }
    bool told = span_is(span_of(source->options->speaker_column), "labels");
    const LabelCount *names = tally.names.count ? &tally.names : &tally.phrases;
    style->clocks = accept_verdict(source, &tally, &tally.clocks, judge_clocks(&tally));
    style->names =
        told || accept_verdict(source, &tally, names, judge_names(&tally, style->clocks));
    style->headings = accept_verdict(source, &tally, &tally.headings,
                                     judge_headings(&tally, style->clocks || tally.in_cues));
    style->on_every_row =
        style->headings ? tally.headings.count * 2 >= tally.lines : is_on_every_row(&tally);
    style->any |= style->clocks || style->names || style->headings || tally.numbered;
    return true;
}

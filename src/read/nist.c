/* NIST's trn and STM. */
#include "read/nist.h"

#include "corpus/select.h"
#include "read/formats.h"
#include "read/times.h"

enum { LINES_TRIED = 500 };

bool next_nist_line(Lines *lines, Span *line) {
    while (next_filled_line(lines, line)) {
        if (!span_starts_with(*line, ";;")) {
            return true;
        }
    }
    return false;
}

bool nist_lines_fit(const Source *source, bool (*fits)(Span line)) {
    Lines lines = {source->text, 0};
    size_t count = 0;
    for (Span line; count < LINES_TRIED && next_nist_line(&lines, &line); count++) {
        if (!fits(line)) {
            return false;
        }
    }
    return count > 0;
}

/* Without --nist the markup counts as words, which a user may not expect. */
static void warn_of_markup(const Source *source) {
    const Corpus *corpus = source->corpus;
    for (size_t row = 0; !source->options->nist && row < corpus->segments.count; row++) {
        Span text = segment_text(&corpus->segments.items[row]);
        if (text_is_ignored(text) ||
            (span_has(text, '{') && span_has(text, '}') && span_find(text, " / ") < text.size)) {
            warn(source->listener,
                 "%s:%u: NIST's choices in braces and ignored segments count as words; give --nist "
                 "to honour them",
                 source->path, corpus->segments.items[row].line);
            return;
        }
    }
}

static bool split_trn(Span line, Entry *entry) {
    size_t open = line.size;
    while (open && line.data[open - 1] != '(') {
        open--;
    }
    if (!open || !span_ends_with(line, ")")) {
        return false;
    }
    entry->text = span_trim(span_slice(line, 0, open - 1));
    /* Sphinx writes a score after the id. */
    Span inside = span_trim(span_slice(line, open, line.size - 1));
    Span rest = inside;
    double score = 0;
    if (!next_field(&rest, &entry->id) || !span_to_double(span_trim(rest), &score)) {
        entry->id = inside;
    }
    return inside.size > 0;
}

/* A remark such as "(laughs)" may end every line of a short file, but it is no code. */
static bool fits_trn(Span line) {
    Entry entry = {0};
    return split_trn(line, &entry) && !span_has(entry.id, ' ') &&
           (has_digit(entry.id) || span_has(entry.id, '_') || span_has(entry.id, '-'));
}

bool looks_like_trn(const Source *source) {
    return nist_lines_fit(source, fits_trn);
}

bool read_trn(Source *source) {
    bool ok = source_reserve_lines(source);
    Lines lines = {source->text, 0};
    for (Span line; ok && next_nist_line(&lines, &line);) {
        Entry entry = {.line = lines.number};
        ok = split_trn(line, &entry)
                 ? source_add(source, &entry)
                 : fail_source(source, lines.number,
                               "a line of trn must end in its id in parentheses: 'words (id)'");
    }
    warn_of_markup(source);
    return ok && source_describe(source, "NIST trn: the words, then the id in parentheses");
}

static bool split_stm(Span line, Entry *entry) {
    Span start = {0};
    Span end = {0};
    if (!next_field(&line, &entry->recording) || !next_field(&line, &entry->channel) ||
        !next_field(&line, &entry->speaker) || !next_field(&line, &start) ||
        !next_field(&line, &end) || !parse_time(start, &entry->start) ||
        !parse_time(end, &entry->end)) {
        return false;
    }
    entry->text = span_trim(line);
    return true;
}

static bool fits_stm(Span line) {
    Entry entry = {0};
    return !span_has(line, '\t') && split_stm(line, &entry) && entry.channel.size <= 2 &&
           entry.start <= entry.end &&
           span_has(span_slice(line, (size_t)(entry.speaker.data - line.data),
                               (size_t)(entry.text.data - line.data)),
                    '.');
}

bool looks_like_stm(const Source *source) {
    return nist_lines_fit(source, fits_stm);
}

/* A label needs its closing bracket, because words in Buckwalter start with "<" too. */
static Span take_label(Span *text) {
    Span rest = *text;
    Span label = {0};
    if (!next_field(&rest, &label) || !span_starts_with(label, "<") ||
        !span_ends_with(label, ">")) {
        return (Span){0};
    }
    *text = span_trim(rest);
    return span_slice(label, 1, label.size - 1);
}

bool read_stm(Source *source) {
    Corpus *corpus = source->corpus;
    corpus->ids = IDS_MADE;
    Lines lines = {source->text, 0};
    if (!source_reserve_lines(source)) {
        return false;
    }
    for (Span line; next_nist_line(&lines, &line);) {
        Entry entry = {.timed = true, .line = lines.number};
        if (!split_stm(line, &entry)) {
            return fail_source(source, lines.number,
                               "a line of STM must be 'file channel speaker start end words', with "
                               "the times in seconds");
        }
        Span label = take_label(&entry.text);
        if (!source_add(source, &entry)) {
            return false;
        }
        if (label.size) {
            Span *labels = corpus_need_column(corpus, span_of("labels"));
            if (!labels) {
                return fail_memory(source->error);
            }
            labels[corpus->segments.count - 1] = label;
        }
    }
    warn_of_markup(source);
    return source_describe(source, "NIST STM");
}

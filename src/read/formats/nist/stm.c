/* NIST's STM: a line for each segment, with its recording, speaker and times. */
#include "read/formats/nist/nist.h"
#include "read/formats/readers.h"
#include "read/times.h"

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
    return source_describe(source, "NIST STM");
}

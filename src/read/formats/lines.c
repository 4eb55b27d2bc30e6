/* Files with no header: plain lines, and Kaldi's `id text`. */
#include "read/formats/readers.h"

#include "corpus/index.h"
#include "read/times.h"
#include "text/words.h"

bool is_named_text(const Source *source) {
    return span_is(source->name, "text");
}

bool read_lines(Source *source) {
    source->corpus->ids = IDS_LINES;
    source->corpus->format = "lines";
    bool ok = source_reserve_lines(source);
    Lines lines = {source->text, 0};
    for (Span line; ok && next_line(&lines, &line);) {
        ok = source_add(source, &(Entry){.text = line, .line = lines.number});
    }
    if (source->in_folder && !source->text.size) {
        ok = ok && source_add(source, &(Entry){.line = 1});
    }
    return ok && source_describe(source, "plain lines");
}

bool read_kaldi(Source *source) {
    source->corpus->format = "kaldi";
    source->plain_ids = true;
    bool ok = source_reserve_lines(source);
    Lines lines = {source->text, 0};
    for (Span line, id; ok && next_line(&lines, &line);) {
        ok = !next_word(&line, &id) ||
             source_add(source, &(Entry){.id = id, .text = span_trim(line), .line = lines.number});
    }
    return ok && source_describe(source, "Kaldi text: an id, then the words");
}

/* What the first words of the lines say. */
typedef struct {
    size_t lines;
    size_t numbered; /* hold a digit */
    size_t coded;    /* hold a digit or an underscore, as ids do and words do not */
    size_t first_unnumbered;
} FirstWords;

static FirstWords survey(Span text) {
    FirstWords found = {0};
    Lines lines = {text, 0};
    for (Span line, word; next_line(&lines, &line);) {
        if (next_word(&line, &word)) {
            bool numbered = has_digit(word);
            found.lines++;
            found.numbered += numbered;
            found.coded += numbered || span_has(word, '_');
            if (!numbered && !found.first_unnumbered) {
                found.first_unnumbered = lines.number;
            }
        }
    }
    return found;
}

/* Repeated first words may be repeated ids or words such as years. */
static bool check_unique(Source *source) {
    const Corpus *corpus = source->corpus;
    IdIndex index;
    if (!id_index_start(&index, corpus->segments.items, corpus->segments.count, false)) {
        return fail_memory(source->error);
    }
    size_t row = id_index_add(&index, 0, corpus->segments.count);
    if (row < corpus->segments.count) {
        const Segment *again = &corpus->segments.items[row];
        fail_source(source, again->line,
                    "the lines seem to start with ids, but '%s' is repeated, on line %u and line "
                    "%u; if they are ids, remove one or give --duplicates, and if they are words, "
                    "give --format lines",
                    excerpt(segment_id(again)).text,
                    corpus->segments.items[id_index_find(&index, segment_id(again))].line,
                    again->line);
    }
    id_index_free(&index);
    return row == corpus->segments.count;
}

bool read_headerless(Source *source) {
    FirstWords found = survey(source->text);
    /* In a folder, a file of one line is mostly named by its id, so a bare number is a word. */
    if (source->in_folder && found.lines == 1) {
        Span text = source->text;
        Span word = {0};
        next_word(&text, &word);
        double number = 0;
        bool is_id =
            found.numbered && (span_equal(word, source->stem) || !parse_time(word, &number));
        return is_id ? read_kaldi(source) : read_lines(source);
    }
    if (found.lines && found.numbered == found.lines) {
        return read_kaldi(source) && (source->options->duplicates || check_unique(source));
    }
    if (found.coded * 2 > found.lines) {
        return fail_source(source, found.first_unnumbered,
                           "cannot tell whether the lines start with ids: %zu of %zu seem to, but "
                           "this first word has no digit; give --format kaldi if they do, or "
                           "--format lines if they do not",
                           found.coded, found.lines);
    }
    return read_lines(source);
}

/* Files with no header: plain lines, and Kaldi's `id text`. */
#include "read/formats/readers.h"

#include "read/formats/first_words.h"
#include "read/formats/foreign.h"
#include "text/words.h"

enum { IDS_SAMPLED = 500 };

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

static bool has_coded_ids(const Corpus *corpus) {
    size_t count = size_min(corpus->segments.count, IDS_SAMPLED);
    size_t coded = 0;
    for (size_t row = 0; row < count; row++) {
        Span id = segment_id(&corpus->segments.items[row]);
        coded += has_digit(id) || span_has(id, '_');
    }
    return coded * 2 >= count;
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
    if (ok && !source->options->format && !has_coded_ids(source->corpus)) {
        warn_source(source, 0, NULL,
                    "each line's first word is read as its id, since the file is named text; give "
                    "--format lines if they are words, or --format kaldi if they are ids");
    }
    return ok && source_describe(source, KALDI_READING);
}

/* A line of digits before every line of words. */
static bool is_numbered(Span text) {
    Lines lines = {text, 0};
    size_t count = 0;
    for (Span line; next_filled_line(&lines, &line); count++) {
        if (is_all_digits(line) != (count % 2 == 0)) {
            return false;
        }
    }
    return count >= 4;
}

bool read_headerless(Source *source) {
    if (is_numbered(source->text)) {
        return fail_source(source, 0,
                           "every other line is a number; give --format hf-log if the numbers are "
                           "ids, or --format lines if they are words");
    }
    return check_prose(source) && read_lines(source) &&
           (source->among_lines || settle_first_words(source));
}

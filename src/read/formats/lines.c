/* Files with no header: plain lines, and Kaldi's `id text`. */
#include "read/formats/readers.h"

#include "read/formats/first_words.h"
#include "read/formats/foreign.h"
#include "read/labels/labels.h"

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
    return read_lines(source) &&
           (source->options->format ? take_first_words(source) : settle_first_words(source));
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
    if (looks_like_srt(source)) {
        source->corpus->format = "srt";
        return read_srt(source);
    }
    if (is_numbered(source->text)) {
        source->other_formats = "hf-log lines";
        return fail_source(source, 0, "every other line is a number, which may be an id");
    }
    return check_prose(source) && read_lines(source) && take_labels(source) &&
           (source->among_lines || settle_first_words(source));
}

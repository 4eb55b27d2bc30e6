/* The lines and the markup of NIST's files. */
#include "read/formats/nist/nist.h"

#include "corpus/select.h"

enum { LINES_TRIED = 500 };

/* To sclite, a line whose stars are indented is no comment. */
static bool is_star_comment(Span line) {
    return span_starts_with(line, "**");
}

bool next_nist_line(Lines *lines, Span *line) {
    for (Span whole; next_line(lines, &whole);) {
        *line = trim_white_space(whole);
        if (line->size && !span_starts_with(*line, ";;") && !is_star_comment(whole)) {
            return true;
        }
    }
    return false;
}

void warn_of_starred_segments(const Source *source) {
    Lines lines = {source->text, 0};
    for (Span line; !source->options->nist && next_line(&lines, &line);) {
        if (is_star_comment(line) && span_ends_with(span_trim(line), ")")) {
            warn_about(source->listener, source->path, NULL,
                       "line %zu and any other that starts with ** is a comment, as in sclite; put "
                       "a space before it if it is a segment",
                       lines.number);
            return;
        }
    }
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

void warn_of_markup(const Source *source) {
    const Corpus *corpus = source->corpus;
    for (size_t row = 0; !source->options->nist && row < corpus->segments.count; row++) {
        Span text = segment_text(&corpus->segments.items[row]);
        if (text_is_ignored(text) ||
            (span_has(text, '{') && span_has(text, '}') && span_find(text, " / ") < text.size)) {
            warn_source(source, corpus->segments.items[row].line, NULL,
                        "NIST's choices in braces and ignored segments count as words; give --nist "
                        "to honour them");
            return;
        }
    }
}

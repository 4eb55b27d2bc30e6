/* The lines and the markup of NIST's files. */
#include "read/formats/nist/nist.h"

#include "text/words.h"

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

void doubt_starred_segments(const Source *source) {
    Lines lines = {source->text, 0};
    for (Span line; !source->options->nist && next_line(&lines, &line);) {
        if (is_star_comment(line) && span_ends_with(span_trim(line), ")")) {
            doubt_source(source, lines.number, count_words(line),
                         "a line that starts with ** is a comment to sclite, but this one ends in "
                         "an id; put a space before a segment, and ;; before a comment");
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

/* The lines and the markup of NIST's files. */
#include "read/formats/nist/nist.h"

#include "corpus/select.h"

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

void warn_of_markup(const Source *source) {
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

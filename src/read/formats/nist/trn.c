/* NIST's trn: the words of a segment, then its id in parentheses. */
#include "read/formats/nist/nist.h"
#include "read/formats/readers.h"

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
    doubt_starred_segments(source);
    return ok && source_describe(source, "NIST trn: the words, then the id in parentheses");
}

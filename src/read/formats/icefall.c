/* icefall's recogs files: the lines "ID:<tab>ref=WORDS" and "ID:<tab>hyp=WORDS" for each segment,
   with the words bare or as a Python list. They are read as rows of id, ref and hyp. */
#include "read/formats/readers.h"
#include "read/tabular/grid.h"
#include "text/utf8.h"

enum { ID_CELL, REF_CELL, HYP_CELL, CELLS };

typedef struct {
    Span id, key, value;
} RecogsLine;

static bool split_line(Span line, RecogsLine *parts) {
    if (!next_field(&line, &parts->id) || parts->id.size < 2 || !span_ends_with(parts->id, ":")) {
        return false;
    }
    parts->id.size--;
    parts->value = span_trim(line);
    return span_next(&parts->value, '=', &parts->key) && parts->value.data &&
           place_in_list("ref hyp timestamp_ref timestamp_hyp", parts->key);
}

bool looks_like_icefall(const Source *source) {
    Span line = {0};
    RecogsLine parts;
    return next_filled_line(&(Lines){source->text, 0}, &line) && split_line(line, &parts);
}

/* The character of the escape after the backslash at `*at`, which it moves past, or 0. Python
   escapes all that it cannot print, such as the zero-width non-joiner. */
static uint32_t take_escape(Span list, size_t *at) {
    char letter = list.data[*at + 1];
    size_t count = letter == 'x' ? 2 : (letter == 'u' ? 4 : (letter == 'U' ? 8 : 0));
    *at += 2;
    if (!count) {
        return strchr("nrt", letter) ? ' ' : (strchr("\\'\"", letter) ? (uint32_t)letter : 0);
    }
    uint32_t value = parse_hex(list, *at, count);
    *at += count;
    return is_text_character(value) ? value : 0;
}

/* Appends the strings of what stands between a list's brackets. False if it is not that. */
static bool add_strings(Span list, Buffer *words) {
    char quote = 0;
    for (size_t at = 0; at < list.size;) {
        char byte = list.data[at];
        if (quote && byte == '\\' && at + 1 < list.size) {
            uint32_t character = take_escape(list, &at);
            if (!character) {
                return false;
            }
            utf8_add(words, character);
            continue;
        }
        at++;
        if (byte == quote) {
            quote = 0;
        } else if (quote) {
            buffer_add_byte(words, byte);
        } else if (byte == '\'' || byte == '"') {
            quote = byte;
            buffer_add_text(words, words->size ? " " : "");
        } else if (byte != ',' && byte != ' ') {
            return false;
        }
    }
    return !quote;
}

static bool read_words(Source *source, size_t line, Buffer *scratch, Span *value) {
    if (!span_is(*value, "[]") && !span_starts_with(*value, "['") &&
        !span_starts_with(*value, "[\"")) {
        return true;
    }
    buffer_clear(scratch);
    if (!span_ends_with(*value, "]") ||
        !add_strings(span_slice(*value, 1, value->size - 1), scratch)) {
        return fail_source(source, line, "'%s' is not a list of words; the file may be cut short",
                           excerpt(*value).text);
    }
    return source_keep(source, scratch, value);
}

static bool read_line(Grid *grid, Span line, size_t number, Buffer *scratch) {
    RecogsLine parts;
    if (!split_line(line, &parts)) {
        return fail_source(grid->source, number,
                           "a line of icefall's results must be 'ID: ref=...' or 'ID: hyp=...'");
    }
    size_t cell = place_in_list("ref hyp", parts.key);
    size_t last = grid->corpus->segments.count - 1;
    if (!cell) {
        return true;
    }
    bool same_row = grid->corpus->segments.count && !grid_cell(grid, cell, last).data &&
                    span_equal(grid_cell(grid, ID_CELL, last), parts.id);
    return (same_row || (grid_add_row(grid, number) && grid_set(grid, ID_CELL, parts.id))) &&
           read_words(grid->source, number, scratch, &parts.value) &&
           grid_set(grid, cell, parts.value);
}

bool read_icefall(Source *source) {
    static const char *const NAMES[CELLS] = {
        [ID_CELL] = "id", [REF_CELL] = "ref", [HYP_CELL] = "hyp"};
    Grid grid = {.source = source, .corpus = source->corpus, .kind = GRID_RECORDS, .headed = true};
    Buffer scratch = {0};
    Lines lines = {source->text, 0};
    bool ok = source_reserve_lines(source) && grid_widen(&grid, CELLS, 1);
    for (size_t cell = 0; ok && cell < CELLS; cell++) {
        source->corpus->columns.items[cell].name = NAMES[cell];
    }
    for (Span line; ok && next_filled_line(&lines, &line);) {
        ok = read_line(&grid, line, lines.number, &scratch);
    }
    buffer_free(&scratch);
    return ok && source_describe(source, "icefall's results") && grid_to_segments(&grid);
}

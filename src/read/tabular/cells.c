/* Cutting cells, with and without quotes. */
#include "read/tabular/cells.h"

static size_t find_byte(Span text, size_t from, size_t to, char byte) {
    const char *found = memchr(text.data + from, byte, to - from);
    return found ? (size_t)(found - text.data) : to;
}

static size_t skip_spaces(Span text, size_t at) {
    while (at < text.size && text.data[at] == ' ') {
        at++;
    }
    return at;
}

/* Where the cell whose quote opens at `open` ends, or 0 if it is broken. */
static size_t close_quote(const Cutter *cutter, size_t open, Cell *cell) {
    Span text = cutter->text;
    size_t close = find_byte(text, open + 1, text.size, '"');
    while (close + 1 < text.size && text.data[close + 1] == '"') {
        cell->doubled = true;
        close = find_byte(text, close + 2, text.size, '"');
    }
    size_t end = skip_spaces(text, close + 1);
    if (close == text.size ||
        (end < text.size && text.data[end] != cutter->separator && text.data[end] != '\n')) {
        return 0;
    }
    cell->text = span_slice(text, open + 1, close);
    return end;
}

Cell cut_cell(Cutter *cutter) {
    Span text = cutter->text;
    Cell cell = {0};
    size_t end = 0;
    size_t open = cutter->quoting ? skip_spaces(text, cutter->at) : text.size;
    if (open < text.size && text.data[open] == '"') {
        end = close_quote(cutter, open, &cell);
        cell.quoted = end != 0;
        cell.broken = end == 0;
    }
    if (cell.quoted) {
        for (size_t at = open; (at = find_byte(text, at + 1, end, '\n')) < end;) {
            cutter->line_breaks++;
        }
    } else {
        if (cutter->line_end <= cutter->at) {
            cutter->line_end = find_byte(text, cutter->at, text.size, '\n');
        }
        end = find_byte(text, cutter->at, cutter->line_end, cutter->separator);
        cell.text = span_slice(text, cutter->at, end);
        cell.doubled = false;
    }
    cell.last = end == text.size || text.data[end] == '\n';
    cutter->line_breaks += cell.last;
    cutter->at = end < text.size ? end + 1 : end;
    return cell;
}

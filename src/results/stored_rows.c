/* Undoing what csv.c does to cells. */
#include "results/stored_rows.h"

#include "report/csv/csv.h"
#include "text/encoding.h"

#include <math.h>

static Span unquote(StoredRows *rows, Cell cell) {
    Span text = cell.text;
    if (cell.doubled) {
        char *bytes = rows->content.data + (text.data - rows->content.data);
        text.size = 0;
        for (size_t i = 0; i < cell.text.size; i += bytes[text.size - 1] == '"' ? 2 : 1) {
            bytes[text.size++] = bytes[i];
        }
    }
    bool guarded = !rows->exact && span_starts_with(text, "'") && csv_needs_guard(text);
    return span_slice(text, guarded, text.size);
}

static bool read_row(StoredRows *rows, StoredRow *row, Error *error) {
    rows->line = rows->cutter.line_breaks + 1;
    row->count = 0;
    for (Cell cell = {0}; !cell.last;) {
        cell = cut_cell(&rows->cutter);
        Span text = unquote(rows, cell);
        if (!ARRAY_PUSH(*row, text)) {
            return fail_memory(error);
        }
    }
    return true;
}

bool stored_rows_start(StoredRows *rows, Error *error) {
    if (!decode_text(&rows->content, NULL, rows->name, NULL, error)) {
        return false;
    }
    rows->cutter = (Cutter){.text = buffer_span(&rows->content), .separator = ',', .quoting = true};
    return stored_rows_has_row(rows)
               ? read_row(rows, &rows->header, error)
               : fail_input(error, rows->name, 0, "the table is empty; restore it");
}

bool stored_rows_next(StoredRows *rows, Error *error) {
    return read_row(rows, &rows->row, error) &&
           (rows->row.count == rows->header.count ||
            fail_input(error, rows->name, rows->line,
                       "the row has %zu cells and the header %zu; restore the file",
                       rows->row.count, rows->header.count));
}

Span stored_cell(const StoredRows *rows, Span column) {
    for (size_t i = 0; i < rows->header.count && i < rows->row.count; i++) {
        if (span_equal(rows->header.items[i], column)) {
            return rows->row.items[i];
        }
    }
    return (Span){NULL, 0};
}

Span stored_text(const StoredRows *rows, const char *column) {
    return stored_cell(rows, span_of(column));
}

double stored_number(const StoredRows *rows, const char *column) {
    double number = 0;
    return span_to_double(stored_text(rows, column), &number) ? number : (double)NAN;
}

void stored_rows_free(StoredRows *rows) {
    buffer_free(&rows->content);
    free(rows->header.items);
    free(rows->row.items);
    *rows = (StoredRows){0};
}

/* Undoing what csv.c does to cells. */
#include "results/stored_rows.h"

#include "report/csv/csv.h"
#include "text/encoding.h"

#include <math.h>

static Span unquote(StoredTable *table, Cell cell) {
    Span text = cell.text;
    if (cell.doubled) {
        char *bytes = table->content.data + (text.data - table->content.data);
        text.size = 0;
        for (size_t i = 0; i < cell.text.size; i += bytes[text.size - 1] == '"' ? 2 : 1) {
            bytes[text.size++] = bytes[i];
        }
    }
    bool guarded = !table->exact && span_starts_with(text, "'") && csv_needs_guard(text);
    return span_slice(text, guarded, text.size);
}

static bool read_row(StoredTable *table, Row *row, Error *error) {
    table->line = table->cutter.line_breaks + 1;
    row->count = 0;
    for (Cell cell = {0}; !cell.last;) {
        cell = cut_cell(&table->cutter);
        Span text = unquote(table, cell);
        if (!ARRAY_PUSH(*row, text)) {
            return fail_memory(error);
        }
    }
    return true;
}

bool stored_table_start(StoredTable *table, Error *error) {
    if (!decode_text(&table->content, NULL, table->name, NULL, error)) {
        return false;
    }
    table->cutter =
        (Cutter){.text = buffer_span(&table->content), .separator = ',', .quoting = true};
    return stored_table_has_row(table)
               ? read_row(table, &table->header, error)
               : fail_input(error, table->name, 0, "the table is empty; restore it");
}

bool stored_table_next(StoredTable *table, Error *error) {
    return read_row(table, &table->row, error) &&
           (table->row.count == table->header.count ||
            fail_input(error, table->name, table->line,
                       "the row has %zu cells and the header %zu; restore the file",
                       table->row.count, table->header.count));
}

Span stored_cell(const StoredTable *table, Span column) {
    for (size_t i = 0; i < table->header.count && i < table->row.count; i++) {
        if (span_equal(table->header.items[i], column)) {
            return table->row.items[i];
        }
    }
    return (Span){NULL, 0};
}

Span stored_text(const StoredTable *table, const char *column) {
    return stored_cell(table, span_of(column));
}

double stored_number(const StoredTable *table, const char *column) {
    double number = 0;
    return span_to_double(stored_text(table, column), &number) ? number : (double)NAN;
}

void stored_table_free(StoredTable *table) {
    buffer_free(&table->content);
    free(table->header.items);
    free(table->row.items);
    *table = (StoredTable){0};
}

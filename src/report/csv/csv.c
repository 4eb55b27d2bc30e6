/* CSV cells that survive Excel. */
#include "report/csv/csv.h"

void csv_mark(Csv *csv) {
    buffer_add_text(&csv->stream->buffer, csv->exact ? "" : "\xEF\xBB\xBF");
}

void csv_start(Csv *csv, const char *header) {
    csv_mark(csv);
    buffer_format(&csv->stream->buffer, "%s\r\n", header);
}

Buffer *csv_cell(Csv *csv) {
    if (csv->in_row) {
        buffer_add_byte(&csv->stream->buffer, ',');
    }
    csv->in_row = true;
    return &csv->stream->buffer;
}

static bool needs_quotes(Span text) {
    const char *bytes = text.data;
    return bytes && (memchr(bytes, ',', text.size) || memchr(bytes, '"', text.size) ||
                     memchr(bytes, '\n', text.size) || memchr(bytes, '\r', text.size));
}

bool csv_needs_guard(Span text) {
    size_t at = 0;
    while (at < text.size && text.data[at] == '\'') {
        at++;
    }
    return at < text.size && strchr("=+-@\t\r\n", text.data[at]);
}

void csv_text(Csv *csv, Span text) {
    Buffer *out = csv_cell(csv);
    bool quoted = needs_quotes(text);
    if (quoted) {
        buffer_add_byte(out, '"');
    }
    if (!csv->exact && csv_needs_guard(text)) {
        buffer_add_byte(out, '\'');
    }
    if (!quoted) {
        buffer_add(out, text);
        return;
    }
    for (Span piece; span_next(&text, '"', &piece);) {
        buffer_add(out, piece);
        buffer_add_text(out, text.data ? "\"\"" : "\"");
    }
}

void csv_number(Csv *csv, double number) {
    buffer_add_double(csv_cell(csv), number);
}

void csv_end_line(Csv *csv) {
    buffer_add_text(&csv->stream->buffer, "\r\n");
    csv->in_row = false;
}

bool csv_end_row(Csv *csv, Error *error) {
    csv_end_line(csv);
    return stream_step(csv->stream, error);
}

/* Gathering the passages of a document, and writing figures for people. */
#include "report/text/document.h"

#include "text/utf8.h"

#include <math.h>
#include <stdio.h>

void document_end(Document *document, PassageKind kind) {
    Passage passage = {kind, buffer_span(&document->text)};
    if (kind == PASSAGE_PARAGRAPH && !passage.text.size) {
        return;
    }
    Buffer mended = {0};
    if (utf8_valid_size(passage.text) != passage.text.size) {
        utf8_add_mended(&mended, passage.text);
        passage.text = buffer_span(&mended);
    }
    document->text.failed |= mended.failed || !arena_keep(&document->arena, &passage.text) ||
                             !ARRAY_PUSH(document->passages, passage);
    buffer_free(&mended);
    buffer_clear(&document->text);
}

#define ADD_FORMATTED(document, kind, format)                                                      \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    buffer_format_list(&(document)->text, format, arguments);                                      \
    va_end(arguments);                                                                             \
    document_end(document, kind)

void document_heading(Document *document, const char *format, ...) {
    ADD_FORMATTED(document, PASSAGE_HEADING, format);
}

void document_paragraph(Document *document, const char *format, ...) {
    ADD_FORMATTED(document, PASSAGE_PARAGRAPH, format);
}

void document_verbatim(Document *document, const char *format, ...) {
    ADD_FORMATTED(document, PASSAGE_VERBATIM, format);
}

void document_cell(Document *document, const char *format, ...) {
    ADD_FORMATTED(document, PASSAGE_CELL, format);
}

void document_table(Document *document, const char *columns) {
    document_end(document, PASSAGE_TABLE);
    Span rest = span_of(columns);
    for (Span title; span_next(&rest, '|', &title);) {
        bool right = span_starts_with(title, ">");
        buffer_add(&document->text, span_slice(title, right, title.size));
        document_end(document, right ? PASSAGE_NUMBER_COLUMN : PASSAGE_TEXT_COLUMN);
    }
}

void document_text_cell(Document *document, const char *text) {
    buffer_add_text(&document->text, text);
    document_end(document, PASSAGE_CELL);
}

void document_cell_list(Document *document, const char *const *cells, size_t count) {
    for (size_t i = 0; i < count; i++) {
        document_text_cell(document, cells[i]);
    }
}

void document_count_cell(Document *document, uint64_t count) {
    document_text_cell(document, as_count(count).text);
}

Figure as_count(uint64_t count) {
    Figure figure = {{0}};
    Buffer digits = {.data = figure.text, .capacity = sizeof figure.text};
    buffer_add_grouped(&digits, count);
    return figure;
}

Figure as_percent(double fraction) {
    Figure figure = {"n/a"};
    if (!isnan(fraction)) {
        snprintf(figure.text, sizeof figure.text, "%.2f", fraction * 100);
    }
    return figure;
}

Figure as_points(double fraction) {
    Figure figure = as_percent(fabs(fraction));
    if (!isnan(fraction) && fraction != 0) {
        snprintf(figure.text, sizeof figure.text, "%+.2f", fraction * 100);
    }
    return figure;
}

Figure as_percent_with_sign(double fraction) {
    Figure figure;
    snprintf(figure.text, sizeof figure.text, "%.60s%s", as_percent(fraction).text,
             isnan(fraction) ? "" : "%");
    return figure;
}

Figure as_interval(Interval interval, Figure (*as_end)(double)) {
    Figure figure = {""};
    if (!isnan(interval.low)) {
        snprintf(figure.text, sizeof figure.text, "%.28s to %.28s", as_end(interval.low).text,
                 as_end(interval.high).text);
    }
    return figure;
}

void document_free(Document *document) {
    free(document->passages.items);
    arena_free(&document->arena);
    buffer_free(&document->text);
    *document = (Document){0};
}

/* Laying a document out for the terminal or as Markdown, and handing LaTeX its passages. */
#include "report/text/latex.h"
#include "text/unicode.h"
#include "text/utf8.h"
#include "text/words.h"

enum { WRAP_WIDTH = 100 };

static void add_markdown(Buffer *out, Span text) {
    for (size_t at = 0; at < text.size;) {
        uint32_t codepoint = utf8_next(text, &at);
        if (codepoint < ' ' || drives_terminal(codepoint)) {
            buffer_format(out, is_white_space(codepoint) ? " " : "(%s)",
                          codepoint_label(codepoint).text);
        } else {
            buffer_add_text(out, codepoint < 0x80 && strchr("\\`*_[]<>|&#~$", (int)codepoint) ? "\\"
                                                                                              : "");
            utf8_add(out, codepoint);
        }
    }
}

static void add_escaped(Buffer *out, Span text, Style style) {
    (style == STYLE_MARKDOWN ? add_markdown : add_displayed)(out, text);
}

/* The columns that `text` takes once escaped; `out` is used as text. */
static size_t escaped_width(Buffer *out, Span text, Style style) {
    size_t start = out->size;
    add_escaped(out, text, style);
    size_t width = out->failed ? 0 : display_width(span_slice(buffer_span(out), start, out->size));
    out->size = start;
    return width;
}

/* `cells` are `count` passages: the titles, and then the cells. */
static DocumentTable read_table(const Passage *cells, size_t count) {
    DocumentTable table = {.cells = cells};
    while (table.column_count < count && cells[table.column_count].kind != PASSAGE_CELL) {
        table.column_count++;
    }
    table.row_count = count / size_max(table.column_count, 1);
    for (size_t column = 0; column < size_min(table.column_count, MAX_TABLE_COLUMNS); column++) {
        bool filled = false;
        for (size_t row = 1; row < table.row_count; row++) {
            filled |= cells[row * table.column_count + column].text.size > 0;
        }
        if (filled) {
            table.shown[table.shown_count++] = column;
        }
    }
    return table;
}

static void add_row(const DocumentTable *table, size_t row, const size_t *widths, Style style,
                    Buffer *out) {
    bool markdown = style == STYLE_MARKDOWN;
    bool underlined = style == STYLE_COLOUR && !row;
    buffer_add_text(out, markdown ? "| " : underlined ? "\033[4m" : "");
    for (size_t i = 0; i < table->shown_count; i++) {
        Span text = table_cell(table, row, i);
        size_t padding = widths[i] - size_min(widths[i], escaped_width(out, text, style));
        buffer_add_text(out, !i ? "" : markdown ? " | " : "  ");
        buffer_add_repeated(out, ' ', table_is_numeric(table, i) ? padding : 0);
        add_escaped(out, text, style);
        buffer_add_repeated(out, ' ', table_is_numeric(table, i) ? 0 : padding);
    }
    while (!markdown && out->size && out->data[out->size - 1] == ' ') {
        out->size--;
    }
    buffer_add_text(out, markdown ? " |\n" : underlined ? "\033[0m\n" : "\n");
}

static void add_markdown_rule(const DocumentTable *table, const size_t *widths, Buffer *out) {
    for (size_t i = 0; i < table->shown_count; i++) {
        buffer_add_byte(out, '|');
        buffer_add_repeated(out, '-', widths[i] + 1);
        buffer_add_byte(out, table_is_numeric(table, i) ? ':' : '-');
    }
    buffer_add_text(out, "|\n");
}

static void add_table(const DocumentTable *table, Style style, Buffer *out) {
    size_t widths[MAX_TABLE_COLUMNS] = {0};
    for (size_t i = 0; i < table->shown_count; i++) {
        for (size_t row = 0; row < table->row_count; row++) {
            widths[i] = size_max(widths[i], escaped_width(out, table_cell(table, row, i), style));
        }
    }
    for (size_t row = 0; row < table->row_count; row++) {
        add_row(table, row, widths, style, out);
        if (row == 0 && style == STYLE_MARKDOWN) {
            add_markdown_rule(table, widths, out);
        }
    }
}

static void add_wrapped(Span text, Buffer *out) {
    size_t column = 0;
    for (Span word; next_word(&text, &word);) {
        size_t width = escaped_width(out, word, STYLE_TERMINAL);
        if (column) {
            column = column + 1 + width > WRAP_WIDTH ? 0 : column + 1;
            buffer_add_byte(out, column ? ' ' : '\n');
        }
        add_displayed(out, word);
        column += width;
    }
}

static void add_text(const Passage *passage, Style style, Buffer *out) {
    bool heading = passage->kind == PASSAGE_HEADING;
    bool bold = heading && style == STYLE_COLOUR;
    buffer_add_text(out, bold ? "\033[1m" : heading && style == STYLE_MARKDOWN ? "## " : "");
    if (passage->kind == PASSAGE_PARAGRAPH && style != STYLE_MARKDOWN) {
        add_wrapped(passage->text, out);
    } else {
        add_escaped(out, passage->text, style);
    }
    buffer_add_text(out, bold ? "\033[0m\n" : "\n");
}

/* On a terminal, a heading and runs of verbatim lines sit directly above what follows. */
static bool needs_gap(PassageKind before, PassageKind kind, Style style) {
    return style == STYLE_MARKDOWN || style == STYLE_LATEX || kind == PASSAGE_HEADING ||
           (before != PASSAGE_HEADING && (before != PASSAGE_VERBATIM || kind != PASSAGE_VERBATIM));
}

void document_render(const Document *document, Style style, Buffer *out) {
    const Passage *passages = document->passages.items;
    const Passage *before = NULL;
    out->failed |= document->text.failed;
    if (style == STYLE_LATEX) {
        latex_add_preamble(document, out);
    }
    for (size_t i = 0; i < document->passages.count && !out->failed; i++) {
        const Passage *passage = &passages[i];
        size_t cells = 0;
        for (; i + 1 < document->passages.count && passages[i + 1].kind > PASSAGE_TABLE; i++) {
            cells++;
        }
        DocumentTable table = read_table(passage + 1, cells);
        if (passage->kind == PASSAGE_TABLE && !table.shown_count) {
            continue;
        }
        if (before && needs_gap(before->kind, passage->kind, style)) {
            buffer_add_byte(out, '\n');
        }
        if (passage->kind != PASSAGE_TABLE) {
            style == STYLE_LATEX ? latex_add_text(passage, out) : add_text(passage, style, out);
        } else {
            style == STYLE_LATEX ? latex_add_table(&table, out) : add_table(&table, style, out);
        }
        before = passage;
    }
}

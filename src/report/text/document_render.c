/* Laying a document out for a terminal, as Markdown and as LaTeX. */
#include "report/text/document.h"
#include "text/unicode.h"
#include "text/words.h"

enum { MAX_COLUMNS = 32, WRAP_WIDTH = 100 };

typedef struct {
    Span titles[MAX_COLUMNS];
    bool right[MAX_COLUMNS];
    size_t shown[MAX_COLUMNS]; /* the columns that are not empty */
    size_t column_count, shown_count, row_count;
    const Passage *cells;
} DocumentTable;

static bool is_terminal(Style style) {
    return style == STYLE_TERMINAL || style == STYLE_COLOUR;
}

static const char *latex_escape(char byte) {
    static const char *const ESCAPES[][2] = {{"\\", "\\textbackslash{}"},
                                             {"^", "\\textasciicircum{}"},
                                             {"~", "\\textasciitilde{}"},
                                             {"<", "\\textless{}"},
                                             {">", "\\textgreater{}"},
                                             {"|", "\\textbar{}"},
                                             {"`", "\\textasciigrave{}"},
                                             {"[", "{[}"},
                                             {"]", "{]}"},
                                             {"*", "{*}"}};
    for (size_t i = 0; i < COUNT_OF(ESCAPES); i++) {
        if (ESCAPES[i][0][0] == byte) {
            return ESCAPES[i][1];
        }
    }
    return NULL;
}

static void add_escaped(Buffer *out, Span text, Style style) {
    if (is_terminal(style)) {
        add_displayed(out, text);
        return;
    }
    bool latex = style == STYLE_LATEX;
    for (size_t i = 0; text.data && i < text.size; i++) {
        char byte = text.data[i];
        if ((unsigned char)byte < ' ') {
            buffer_add_byte(out, ' ');
        } else if (latex && latex_escape(byte)) {
            buffer_add_text(out, latex_escape(byte));
        } else {
            if (strchr(latex ? "{}$&#_%" : "\\`*_[]<>|&#~$", byte)) {
                buffer_add_byte(out, '\\');
            }
            buffer_add_byte(out, byte);
            /* TeX would join two hyphens into a dash. */
            if (latex && byte == '-' && i + 1 < text.size && text.data[i + 1] == '-') {
                buffer_add_text(out, "{}");
            }
        }
    }
}

/* The columns that `text` takes once escaped; `out` is used as scratch. */
static size_t escaped_width(Buffer *out, Span text, Style style) {
    size_t start = out->size;
    add_escaped(out, text, style);
    size_t width = out->failed ? 0 : display_width(span_slice(buffer_span(out), start, out->size));
    out->size = start;
    return width;
}

static DocumentTable read_table(const Passage *passage, size_t cell_count) {
    DocumentTable table = {.cells = passage + 1};
    Span rest = passage->text;
    for (Span title; table.column_count < MAX_COLUMNS && span_next(&rest, '|', &title);) {
        bool right = span_starts_with(title, ">");
        table.right[table.column_count] = right;
        table.titles[table.column_count++] = span_slice(title, right, title.size);
    }
    table.row_count = cell_count / size_max(table.column_count, 1);
    for (size_t column = 0; column < table.column_count; column++) {
        bool filled = false;
        for (size_t row = 0; row < table.row_count; row++) {
            filled |= table.cells[row * table.column_count + column].text.size > 0;
        }
        if (filled) {
            table.shown[table.shown_count++] = column;
        }
    }
    return table;
}

/* Row 0 is the titles. */
static Span cell_at(const DocumentTable *table, size_t row, size_t column) {
    return row ? table->cells[(row - 1) * table->column_count + column].text
               : table->titles[column];
}

static void add_row(const DocumentTable *table, size_t row, const size_t *widths, Style style,
                    Buffer *out) {
    bool markdown = style == STYLE_MARKDOWN;
    buffer_add_text(out, markdown ? "| " : style == STYLE_COLOUR && !row ? "\033[4m" : "");
    for (size_t i = 0; i < table->shown_count; i++) {
        size_t column = table->shown[i];
        Span text = cell_at(table, row, column);
        size_t padding = widths[i] - size_min(widths[i], escaped_width(out, text, style));
        buffer_add_text(out, !i ? "" : markdown ? " | " : style == STYLE_LATEX ? " & " : "  ");
        buffer_add_repeated(out, ' ', table->right[column] ? padding : 0);
        add_escaped(out, text, style);
        buffer_add_repeated(out, ' ', table->right[column] ? 0 : padding);
    }
    while (is_terminal(style) && out->size && out->data[out->size - 1] == ' ') {
        out->size--;
    }
    buffer_add_text(out, markdown                        ? " |\n"
                         : style == STYLE_LATEX          ? " \\\\\n"
                         : style == STYLE_COLOUR && !row ? "\033[0m\n"
                                                         : "\n");
}

static void add_markdown_rule(const DocumentTable *table, const size_t *widths, Buffer *out) {
    for (size_t i = 0; i < table->shown_count; i++) {
        buffer_add_byte(out, '|');
        buffer_add_repeated(out, '-', widths[i] + 1);
        buffer_add_byte(out, table->right[table->shown[i]] ? ':' : '-');
    }
    buffer_add_text(out, "|\n");
}

static void add_table(const DocumentTable *table, Style style, Buffer *out) {
    size_t widths[MAX_COLUMNS] = {0};
    bool latex = style == STYLE_LATEX;
    buffer_add_text(out, latex ? "\\begin{center}\\small\n\\begin{tabular}{" : "");
    for (size_t i = 0; i < table->shown_count; i++) {
        for (size_t row = 0; row <= table->row_count; row++) {
            Span text = cell_at(table, row, table->shown[i]);
            widths[i] = size_max(widths[i], escaped_width(out, text, style));
        }
        buffer_add_text(out, !latex ? "" : table->right[table->shown[i]] ? "r" : "l");
    }
    buffer_add_text(out, latex ? "}\n\\hline\n" : "");
    for (size_t row = 0; row <= table->row_count; row++) {
        add_row(table, row, widths, style, out);
        if (row == 0 && style == STYLE_MARKDOWN) {
            add_markdown_rule(table, widths, out);
        }
        buffer_add_text(out, latex && row == 0 ? "\\hline\n" : "");
    }
    buffer_add_text(out, latex ? "\\hline\n\\end{tabular}\n\\end{center}\n" : "");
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

static void add_text_passage(const Passage *passage, Style style, Buffer *out) {
    static const char *const HEADING[][2] = {[STYLE_TERMINAL] = {"", ""},
                                             [STYLE_COLOUR] = {"\033[1m", "\033[0m"},
                                             [STYLE_MARKDOWN] = {"## ", ""},
                                             [STYLE_LATEX] = {"\\subsection*{", "}"}};
    bool heading = passage->kind == PASSAGE_HEADING;
    bool typewriter = passage->kind == PASSAGE_VERBATIM && style == STYLE_LATEX;
    buffer_add_text(out, heading      ? HEADING[style][0]
                         : typewriter ? "{\\raggedright\\ttfamily "
                                      : "");
    if (passage->kind == PASSAGE_PARAGRAPH && is_terminal(style)) {
        add_wrapped(passage->text, out);
    } else {
        add_escaped(out, passage->text, style);
    }
    buffer_add_text(out, heading ? HEADING[style][1] : typewriter ? "\\par}" : "");
    buffer_add_byte(out, '\n');
}

/* On a terminal, a heading and runs of verbatim lines sit directly above what follows. */
static bool needs_gap(PassageKind before, PassageKind kind, Style style) {
    return !is_terminal(style) || kind == PASSAGE_HEADING ||
           (before != PASSAGE_HEADING && (before != PASSAGE_VERBATIM || kind != PASSAGE_VERBATIM));
}

void document_render(const Document *document, Style style, Buffer *out) {
    const Passage *passages = document->passages.items;
    const Passage *before = NULL;
    out->failed |= document->scratch.failed;
    for (size_t i = 0; i < document->passages.count && !out->failed; i++) {
        const Passage *passage = &passages[i];
        size_t cells = 0;
        for (; i + 1 < document->passages.count && passages[i + 1].kind == PASSAGE_CELL; i++) {
            cells++;
        }
        if (passage->kind == PASSAGE_TABLE && !cells) {
            continue;
        }
        if (before && needs_gap(before->kind, passage->kind, style)) {
            buffer_add_byte(out, '\n');
        }
        if (passage->kind == PASSAGE_TABLE) {
            DocumentTable table = read_table(passage, cells);
            add_table(&table, style, out);
        } else {
            add_text_passage(passage, style, out);
        }
        before = passage;
    }
}

/* TeX breaks no long word and no table by itself. So long words get places to break, long cells
   wrap, and a table that is too wide or too long is cut into several. */
#include "report/text/latex.h"

#include "text/unicode.h"
#include "text/utf8.h"
#include "text/words.h"

/* Widths are estimates from above, in hundredths of an em of \footnotesize. */
enum {
    PAGE_WIDTH = 4000,
    CELL_WIDTH = 1300, /* a wider cell is wrapped to this */
    COLUMN_GAP = 71,
    PAGE_LINES = 44,
    UNBROKEN_CHARACTERS = 12, /* the widest letters that fit a cell */
    NAMED_CHARACTERS = 12
};

static const char *const ESCAPES[0x80] = {['\\'] = "\\textbackslash{}",
                                          ['^'] = "\\textasciicircum{}",
                                          ['~'] = "\\textasciitilde{}",
                                          ['<'] = "\\textless{}",
                                          ['>'] = "\\textgreater{}",
                                          ['|'] = "\\textbar{}",
                                          ['`'] = "\\textasciigrave{}",
                                          ['['] = "{[}",
                                          [']'] = "{]}",
                                          ['*'] = "{*}"};

/* Whether pdfLaTeX prints it with the fonts of `article`. */
static bool is_within_pdflatex(uint32_t codepoint) {
    static const uint16_t RANGES[][2] = {
        {0xC0, 0xCF},     {0xD1, 0xDD},     {0xDF, 0xEF},    {0xF1, 0xFD},   {0xFF, 0x103},
        {0x106, 0x10F},   {0x112, 0x117},   {0x11A, 0x125},  {0x128, 0x12D}, {0x130, 0x137},
        {0x139, 0x13E},   {0x141, 0x148},   {0x14C, 0x165},  {0x168, 0x171}, {0x174, 0x17E},
        {0x2013, 0x2014}, {0x2018, 0x2019}, {0x201C, 0x201D}};
    bool within = codepoint < 0x80 || drives_terminal(codepoint);
    for (size_t i = 0; i < COUNT_OF(RANGES); i++) {
        within |= codepoint >= RANGES[i][0] && codepoint <= RANGES[i][1];
    }
    return within;
}

static void add_character(uint32_t codepoint, bool verbatim, Buffer *out) {
    if (codepoint < ' ' || drives_terminal(codepoint) ||
        (verbatim && !is_within_pdflatex(codepoint))) {
        buffer_format(out, is_white_space(codepoint) ? " " : "(%s)",
                      codepoint_label(codepoint).text);
    } else if (codepoint < 0x80 && ESCAPES[codepoint]) {
        buffer_add_text(out, ESCAPES[codepoint]);
    } else {
        buffer_add_text(out, codepoint < 0x80 && strchr("{}$&#_%", (int)codepoint) ? "\\" : "");
        utf8_add(out, codepoint);
    }
}

/* A verbatim line, such as a warning, is not worth the need for another engine and font, so there
   a character that pdfLaTeX lacks goes by its code point. */
static void add_escaped(Span text, bool breakable, bool verbatim, Buffer *out) {
    size_t unbroken = 0;
    uint32_t before = 0;
    for (size_t at = 0; at < text.size;) {
        uint32_t codepoint = utf8_next(text, &at);
        bool after_sign = before < 0x80 && before && strchr("|,/_", (int)before) && codepoint > '9';
        if (breakable && !is_mark_or_format(codepoint) && codepoint != ' ' &&
            (unbroken >= UNBROKEN_CHARACTERS || (after_sign && unbroken > 3))) {
            /* Breaking after a sign is free, and inside a word the last resort. */
            buffer_add_text(out, after_sign ? "\\allowbreak{}" : "\\penalty1000{}");
            unbroken = 0;
        }
        /* TeX would join two hyphens into a dash. */
        buffer_add_text(out, codepoint == '-' && before == '-' ? "{}" : "");
        add_character(codepoint, verbatim, out);
        unbroken = codepoint == ' ' ? 0 : unbroken + 1;
        before = codepoint;
    }
}

void latex_add_preamble(const Document *document, Buffer *out) {
    uint32_t beyond[NAMED_CHARACTERS];
    size_t count = 0;
    for (size_t i = 0; i < document->passages.count; i++) {
        Passage passage = document->passages.items[i];
        Span text = passage.kind == PASSAGE_VERBATIM ? span_of("") : passage.text;
        for (size_t at = 0; at < text.size && count < NAMED_CHARACTERS;) {
            uint32_t codepoint = utf8_next(text, &at);
            bool known = is_within_pdflatex(codepoint);
            for (size_t j = 0; j < count; j++) {
                known |= beyond[j] == codepoint;
            }
            beyond[count] = codepoint;
            count += !known;
        }
    }
    buffer_add_text(
        out,
        count ? "% This needs XeLaTeX or LuaLaTeX, and a font that has characters such as" : "");
    for (size_t i = 0; i < count; i++) {
        buffer_format(out, " %s%s", character_text(beyond[i]).text, i + 1 == count ? "\n" : "");
    }
}

void latex_add_text(const Passage *passage, Buffer *out) {
    bool heading = passage->kind == PASSAGE_HEADING;
    buffer_add_text(out, heading                             ? "\\subsection*{\\raggedright "
                         : passage->kind == PASSAGE_VERBATIM ? "{\\raggedright\\ttfamily "
                                                             : "{\\sloppy\\emergencystretch=10em ");
    add_escaped(passage->text, true, passage->kind == PASSAGE_VERBATIM, out);
    buffer_add_text(out, heading ? "}\n" : "\\par}\n");
}

static size_t text_width(Span text) {
    size_t width = 0;
    for (size_t at = 0; at < text.size;) {
        uint32_t c = utf8_next(text, &at);
        width += drives_terminal(c)                      ? 500
                 : c >= 0x80 || strchr("MWmw%@", (int)c) ? 103
                 : strchr(" .,:;'iljft()", (int)c)       ? 39
                 : (c >= '0' && c <= '9')                ? 50
                 : (c >= 'a' && c <= 'z')                ? 56
                                                         : 79;
    }
    return width;
}

/* Some of a table's rows and columns, with its titles and its first `keys` columns. */
typedef struct {
    const DocumentTable *table;
    size_t widths[MAX_TABLE_COLUMNS];
    size_t keys, first_column, end_column, first_row, end_row;
} TablePart;

static bool part_has(const TablePart *part, size_t column) {
    return column < part->keys || column >= part->first_column;
}

static void add_row(const TablePart *part, size_t row, Buffer *out) {
    for (size_t column = 0; column < part->end_column; column++) {
        if (part_has(part, column)) {
            Span text = table_cell(part->table, row, column);
            bool wrapped = text_width(text) > CELL_WIDTH;
            buffer_add_text(out, column ? " & " : "");
            buffer_add_text(out, wrapped ? "\\parbox[t]{13em}{\\raggedright " : "");
            add_escaped(text, wrapped, false, out);
            buffer_add_text(out, wrapped ? "\\strut}" : "");
        }
    }
    buffer_add_text(out, " \\\\\n");
}

static void add_part(const TablePart *part, Buffer *out) {
    buffer_add_text(
        out, "\\begin{center}\\footnotesize\\setlength{\\tabcolsep}{3pt}\n\\begin{tabular}{");
    for (size_t column = 0; column < part->end_column; column++) {
        buffer_add_text(out, !part_has(part, column)                 ? ""
                             : table_is_numeric(part->table, column) ? "r"
                                                                     : "l");
    }
    buffer_add_text(out, "}\n\\hline\n");
    add_row(part, 0, out);
    buffer_add_text(out, "\\hline\n");
    for (size_t row = part->first_row; row < part->end_row; row++) {
        add_row(part, row, out);
    }
    buffer_add_text(out, "\\hline\n\\end{tabular}\n\\end{center}\n");
}

/* Ragged lines may be only half full. */
static size_t row_lines(const DocumentTable *table, size_t row) {
    size_t lines = 1;
    for (size_t column = 0; column < table->shown_count; column++) {
        size_t width = text_width(table_cell(table, row, column));
        lines = size_max(lines, width > CELL_WIDTH ? 2 * width / CELL_WIDTH : 1);
    }
    return lines;
}

static void add_columns(TablePart *part, Buffer *out) {
    const DocumentTable *table = part->table;
    for (part->first_row = 1; part->first_row < table->row_count; part->first_row = part->end_row) {
        size_t lines = row_lines(table, 0) + row_lines(table, part->first_row);
        for (part->end_row = part->first_row + 1;
             part->end_row < table->row_count &&
             (lines += row_lines(table, part->end_row)) <= PAGE_LINES;) {
            part->end_row++;
        }
        add_part(part, out);
    }
}

void latex_add_table(const DocumentTable *table, Buffer *out) {
    TablePart part = {.table = table};
    for (size_t column = 0; column < table->shown_count; column++) {
        for (size_t row = 0; row < table->row_count; row++) {
            size_t width = size_min(text_width(table_cell(table, row, column)), CELL_WIDTH);
            part.widths[column] = size_max(part.widths[column], width + COLUMN_GAP);
        }
    }
    /* Up to two leading columns of names say what a row is, so every part has them. */
    size_t key_width = 0;
    while (part.keys < 2 && part.keys + 1 < table->shown_count &&
           (!part.keys || !table_is_numeric(table, part.keys))) {
        key_width += part.widths[part.keys++];
    }
    if (key_width + CELL_WIDTH + COLUMN_GAP > PAGE_WIDTH) {
        key_width -= part.widths[--part.keys];
    }
    for (part.first_column = part.keys; part.first_column < table->shown_count;
         part.first_column = part.end_column) {
        size_t width = key_width + part.widths[part.first_column];
        for (part.end_column = part.first_column + 1;
             part.end_column < table->shown_count &&
             (width += part.widths[part.end_column]) <= PAGE_WIDTH;) {
            part.end_column++;
        }
        add_columns(&part, out);
    }
}

/* Telling separators and quoting from the content. */
#include "read/tabular/dialect.h"

#include "read/tabular/cells.h"
#include "read/tabular/grid.h"

enum { SAMPLE_BYTES = 1 << 20 };

SeparatorTally try_separator(const Source *source, char separator) {
    SeparatorTally tally = {.separator = separator};
    Cutter cutter = {.text = source->text, .separator = separator, .quoting = separator != '\t'};
    size_t last_width = 0;
    for (size_t row = 0; row < HEADER_ROWS && cutter_has_row(&cutter) && cutter.at < SAMPLE_BYTES;
         row++) {
        Cell cell = cut_cell(&cutter);
        /* ELAN's export may start with remarks. */
        bool counts =
            (!cell.last || span_trim(cell.text).size) && !span_starts_with(cell.text, "\"#");
        Span first = cell.text;
        size_t width = 1;
        size_t names = is_column_name(cell.text, source->options);
        tally.names_text |= names_text(cell.text, source->options);
        for (; !cell.last; width++) {
            cutter.quoting &= !cell.broken;
            cell = cut_cell(&cutter);
            tally.label_rows += width == 1 && starts_audacity_row(first, cell.text);
            if (width < MAX_COLUMNS && is_column_name(cell.text, source->options)) {
                names++;
                tally.names_text |= names_text(cell.text, source->options);
            }
        }
        tally.rows += counts;
        if (counts && width > 1) {
            /* One name alone is as likely a word of a sentence, unless it is at the top. */
            tally.names = size_max(tally.names, names > 1 || !tally.cut_rows ? names : 0);
            tally.even_rows = width == last_width ? tally.even_rows + 1 : 1;
            tally.cut_rows++;
            tally.coded_rows +=
                !span_has(span_trim(first), ' ') && !span_has(first, ',') && !span_has(first, ';');
            tally.wide_rows += width > 2;
            last_width = width;
        }
    }
    return tally;
}

/* Names of columns count most, then the rows that are cut, and then those that are cut evenly. */
static bool is_better(SeparatorTally a, SeparatorTally b) {
    if (a.names != b.names && size_max(a.names, b.names) > 1) {
        return a.names > b.names;
    }
    /* Commas are common in text, and tabs are not. */
    if ((a.separator == '\t' || b.separator == '\t') && a.cut_rows == b.cut_rows) {
        return a.separator == '\t' && a.cut_rows;
    }
    return a.cut_rows != b.cut_rows ? a.cut_rows > b.cut_rows : a.even_rows > b.even_rows;
}

SeparatorTally find_separator(const Source *source, char preferred) {
    SeparatorTally best = try_separator(source, preferred);
    for (const char *separator = "\t,;|"; *separator; separator++) {
        SeparatorTally tally = *separator == preferred ? best : try_separator(source, *separator);
        /* Only a header shows that a file which claims tabs has another separator. */
        if ((preferred != '\t' ||
             (tally.names > 1 && best.names < 2 && best.cut_rows < best.rows)) &&
            (*separator != '|' || tally.names > 1 || tally.coded_rows * 2 > tally.rows) &&
            is_better(tally, best)) {
            best = tally;
        }
    }
    return best;
}

/* What the quotes of a tab-separated file show when it is cut as CSV. */
typedef struct {
    size_t rows, quoted;
    size_t with_comma; /* quoted cells */
    bool bare_comma;   /* an unquoted cell has a comma, which Excel would have quoted */
    bool needed;       /* a cell had to be quoted, or a name or an id is */
    bool contradicted; /* no writer of CSV makes this */
    bool broken;       /* a quote opens a cell and does not close it */
    size_t bare;       /* unquoted cells that hold a quote */
    size_t wrapped;    /* cells on one line with doubled quotes inside quotes */
    QuotedCells quoted_cells, wrapped_cells;
    bool is_common_voice;
} Quotes;

/* Quotes change a cell's first word and its last, and those that have doubled ones. */
static void note_quoted(QuotedCells *cells, Cell cell, size_t line) {
    if (!cells->line) {
        *cells = (QuotedCells){cell.text, line, 0};
    }
    cells->words += cell.doubled ? 4 : 2;
}

static void note_cell(Quotes *quotes, Cell cell, size_t column, size_t line) {
    if (!cell.quoted) {
        quotes->contradicted |= span_has(cell.text, '"');
        quotes->broken |= cell.broken;
        quotes->bare += span_has(cell.text, '"');
        quotes->bare_comma |= span_has(cell.text, ',');
        quotes->is_common_voice |= !quotes->rows && span_is(cell.text, "client_id");
        return;
    }
    if (span_starts_with(cell.text, "#") && column == 0 && cell.last) {
        return;
    }
    bool has_break = span_has(cell.text, '\n');
    bool has_tab = span_has(cell.text, '\t');
    /* Such a cell has swallowed the rows up to the next stray quote. */
    quotes->contradicted |= has_break && has_tab;
    quotes->broken |= has_break && has_tab;
    if (cell.doubled && !has_break) {
        quotes->wrapped++;
        note_quoted(&quotes->wrapped_cells, cell, line);
    }
    quotes->needed |= cell.doubled || has_break || has_tab ||
                      (column == 0 && !cell.last && (!quotes->rows || !span_has(cell.text, ' ')));
    quotes->quoted++;
    note_quoted(&quotes->quoted_cells, cell, line);
    quotes->with_comma += span_has(cell.text, ',');
}

static bool starts_quoted(Span text) {
    Cutter cutter = {.text = text, .separator = '\t', .quoting = true};
    Cell first = cut_cell(&cutter);
    return first.quoted && !first.last && cut_cell(&cutter).quoted;
}

void offer_quoting(const Source *source, bool wraps, Span cell, Error *question) {
    offer_source(source, question, "quoting", span_of(wraps ? "csv" : "none"),
                 wraps ? "quotes wrap cells, as round: %s" : "quotes are text, as round: %s",
                 excerpt(cell).text);
}

void note_ambiguous_quoting(const Source *source, QuotedCells cells, bool wraps, bool may_wrap) {
    Error question;
    fail_input(&question, source->path, cells.line,
               "cannot tell whether quotes wrap cells or are text");
    offer_quoting(source, wraps, cells.first, &question);
    if (wraps || may_wrap) {
        offer_quoting(source, !wraps, cells.first, &question);
    }
    report_ambiguity(source->listener, &question, cells.words);
}

bool tabs_are_quoted(const Source *source) {
    bool has_quote = span_has(source->text, '"');
    if (!has_quote || starts_quoted(source->text)) {
        return has_quote;
    }
    Quotes quotes = {0};
    Cutter cutter = {.text = source->text, .separator = '\t', .quoting = true};
    for (size_t column = 0; cutter_has_row(&cutter);) {
        size_t line = cutter.line_breaks + 1;
        Cell cell = cut_cell(&cutter);
        note_cell(&quotes, cell, column, line);
        quotes.rows += cell.last && (column || cell.text.size);
        column = cell.last ? 0 : column + 1;
    }
    if (quotes.contradicted && quotes.wrapped &&
        (quotes.is_common_voice || quotes.wrapped >= quotes.bare)) {
        note_ambiguous_quoting(source, quotes.wrapped_cells, false, !quotes.broken);
    }
    /* Some releases of Common Voice wrap a cell that holds quotes, and none wraps any other. */
    if (quotes.contradicted || quotes.is_common_voice) {
        return !quotes.contradicted && quotes.wrapped;
    }
    if (quotes.needed || !quotes.quoted) {
        return quotes.needed;
    }
    bool wrap = (quotes.with_comma == quotes.quoted && !quotes.bare_comma) ||
                (quotes.quoted > 1 && quotes.quoted + 1 >= quotes.rows);
    note_ambiguous_quoting(source, quotes.quoted_cells, wrap, true);
    return wrap;
}

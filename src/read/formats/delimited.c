/* TSV and CSV, which include Common Voice, FLEURS and Whisper's TSV. */
#include "read/formats/readers.h"
#include "read/tabular/cells.h"
#include "read/tabular/dialect.h"
#include "read/tabular/grid.h"
#include "text/words.h"

bool looks_like_tsv(const Source *source) {
    SeparatorTally trial = try_separator(source, '\t');
    /* A tab may follow a speaker's label. */
    Span first = {0};
    span_next(&(Span){source->text.data, source->text.size}, '\t', &first);
    if (!trial.names && span_ends_with(first, ":")) {
        return false;
    }
    /* Rows of several cells are no lines of words, even if some lack their last. */
    return trial.names || trial.wide_rows * 2 > trial.rows ||
           (trial.rows && (trial.even_rows == trial.rows || trial.label_rows == trial.rows));
}

bool looks_like_csv(const Source *source) {
    SeparatorTally trial = find_separator(source, ',');
    return trial.names > 1 && trial.names_text && trial.cut_rows * 2 > trial.rows &&
           trial.even_rows * 2 > trial.cut_rows;
}

/* Whether a later line of a quoted cell starts as a row does, with a code and a separator. */
static bool holds_rows(Span text, char separator) {
    Lines lines = {text, 0};
    for (Span line, first; next_line(&lines, &line);) {
        if (lines.number > 1 && span_next(&line, separator, &first) && line.data &&
            has_digit(first) && !span_has(first, ' ')) {
            return true;
        }
    }
    return false;
}

static bool read_row(Grid *grid, Cutter *cutter) {
    Source *source = grid->source;
    bool ok = grid_add_row(grid, cutter->line_breaks + 1);
    Cell cell = {0};
    for (size_t column = 0; ok && !cell.last; column++) {
        size_t line = cutter->line_breaks + 1;
        cell = cut_cell(cutter);
        if (cell.broken) {
            fail_source(source, line,
                        "the quote that opens '%s' does not close at the end of its cell; inside "
                        "a quoted cell, quotes are doubled",
                        excerpt(cell.text).text);
            offer_quoting(source, false, cell.text, source->error);
            return false;
        }
        if (cell.quoted && cutter->line_breaks + 1 - cell.last > line &&
            !source->options->quoting && holds_rows(cell.text, cutter->separator)) {
            note_ambiguous_quoting(
                source, (QuotedCells){cell.text, line, 2 * count_words(cell.text)}, true, true);
        }
        ok = (!cell.doubled || source_undouble_quotes(source, &cell.text)) &&
             grid_set(grid, column, cell.text);
    }
    return ok;
}

/* The same as read_row where there are no quotes, at a fraction of its cost. */
static bool read_plain_row(Grid *grid, Cutter *cutter) {
    const char *at = cutter->text.data + cutter->at;
    const char *end = memchr(at, '\n', cutter->text.size - cutter->at);
    end = end ? end : cutter->text.data + cutter->text.size;
    cutter->at = (size_t)(end - cutter->text.data) + 1;
    bool ok = grid_add_row(grid, ++cutter->line_breaks);
    for (size_t column = 0; ok && at; column++) {
        const char *stop = memchr(at, cutter->separator, (size_t)(end - at));
        ok = grid_set(grid, column, (Span){at, (size_t)((stop ? stop : end) - at)});
        at = stop ? stop + 1 : NULL;
    }
    return ok;
}

static const char *describe_dialect(const Cutter *cutter) {
    if (cutter->separator == '\t') {
        return cutter->quoting ? "TSV with quoted cells" : "TSV";
    }
    if (cutter->separator == ';') {
        return "CSV with semicolons";
    }
    return cutter->separator == '|' ? "CSV with bars" : "CSV";
}

static bool starts_with_name(const Source *source) {
    Lines lines = {source->text, 0};
    Span line = {0};
    return next_filled_line(&lines, &line) && !span_has(line, ',') &&
           names_text(line, source->options);
}

static bool read_delimited(Source *source, char preferred) {
    SeparatorTally trial = find_separator(source, preferred);
    bool one_column = starts_with_name(source);
    if (one_column && !trial.names) {
        trial.separator = preferred;
    }
    if (!trial.cut_rows && !one_column && trial.rows && preferred == '\t' &&
        !source->options->format) {
        return read_headerless(source);
    }
    Cutter cutter = {.text = source->text, .separator = trial.separator, .quoting = true};
    if (source->options->quoting) {
        cutter.quoting = strcmp(source->options->quoting, "csv") == 0;
    } else if (trial.separator == '\t') {
        cutter.quoting = tabs_are_quoted(source);
    }
    if (!source->options->format) {
        source->corpus->format = trial.separator == '\t' ? "tsv" : "csv";
    }
    source->plain_ids = cutter.separator == '\t' && !cutter.quoting && !source->options->id_column;
    Grid grid = {.source = source, .corpus = source->corpus, .kind = GRID_DELIMITED};
    bool ok =
        source_reserve_lines(source) && source_describe(source, "%s", describe_dialect(&cutter));
    bool quoted = cutter.quoting && span_has(source->text, '"');
    while (ok && cutter_has_row(&cutter)) {
        ok = quoted ? read_row(&grid, &cutter) : read_plain_row(&grid, &cutter);
    }
    return ok && grid_read(&grid);
}

bool read_tsv(Source *source) {
    return read_delimited(source, '\t');
}

bool read_csv(Source *source) {
    return read_delimited(source, ',');
}

bool read_elan_tab(Source *source) {
    return read_delimited(source, try_separator(source, '\t').cut_rows ? '\t' : ',');
}

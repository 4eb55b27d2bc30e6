/* Filling a grid, and finding its header. */
#include "read/tabular/grid.h"

#include "read/times.h"
#include "text/words.h"

#include <stdio.h>

/* A grid may have FREE_CELLS cells, or CELLS_PER_BYTE for each byte of its file. This stops a small
   file from taking all memory. */
enum { FREE_CELLS = 1 << 22, CELLS_PER_BYTE = 8, CELLS_COMPARED = 64 };
enum { SENTENCE_WORDS = 3 };

static bool check_cells(Grid *grid, size_t rows, size_t columns, size_t line) {
    if (columns > MAX_COLUMNS) {
        return fail_source(grid->source, line,
                           "past the limit of %d columns; remove those that are not needed",
                           MAX_COLUMNS);
    }
    size_t cells = rows * columns;
    return cells <= FREE_CELLS || cells / CELLS_PER_BYTE <= grid->source->text.size ||
           fail_source(grid->source, line,
                       "%zu rows of %zu columns, nearly all empty, are past the limit; remove the "
                       "columns that are not needed",
                       rows, columns);
}

bool grid_add_row(Grid *grid, size_t line) {
    Corpus *corpus = grid->corpus;
    size_t row = corpus->segments.count;
    if (row < corpus->segments.capacity) {
        corpus->segments.items[corpus->segments.count++] = (Segment){.line = (uint32_t)line};
        return true;
    }
    return check_cells(grid, row, corpus->columns.count, line) &&
           source_add(grid->source, &(Entry){.line = line});
}

bool grid_widen(Grid *grid, size_t count, size_t line) {
    if (!check_cells(grid, grid->corpus->segments.capacity, count, line)) {
        return false;
    }
    while (grid_columns(grid) < count) {
        if (!corpus_add_column(grid->corpus, span_of(""))) {
            return fail_memory(grid->source->error);
        }
    }
    return true;
}

Span grid_sample(const Grid *grid, size_t column) {
    Span cell = {0};
    for (size_t row = 0; !cell.size && row < grid_rows(grid); row++) {
        cell = grid_cell(grid, column, row);
    }
    return cell;
}

Meaning grid_meaning(const Grid *grid, size_t column) {
    return column_meaning(span_of(grid_name(grid, column)));
}

size_t grid_find(const Grid *grid, Role role) {
    size_t best = NO_COLUMN;
    size_t best_rank = SIZE_MAX;
    for (size_t column = 0; column < grid_columns(grid); column++) {
        Meaning meaning = grid_meaning(grid, column);
        if (meaning.role == role && meaning.rank < best_rank && meaning.unit != UNIT_FRAMES) {
            best = column;
            best_rank = meaning.rank;
        }
    }
    return best;
}

bool is_decimal_time(Span cell) {
    double time = 0;
    return !is_all_digits(cell) && parse_time(cell, &time);
}

bool starts_audacity_row(Span first, Span second) {
    return (span_is(first, FREQUENCY_MARK) || is_decimal_time(first)) && is_decimal_time(second);
}

bool grid_drop_rows(Grid *grid, RowTest *test, void *context) {
    size_t count = grid_rows(grid);
    bool *dropped = array_new(count, sizeof *dropped);
    bool any = false;
    if (!dropped) {
        return fail_memory(grid->source->error);
    }
    for (size_t row = 0; row < count; row++) {
        dropped[row] = test(grid, row, context);
        any |= dropped[row];
    }
    if (any) {
        corpus_drop(grid->corpus, dropped);
    }
    free(dropped);
    return true;
}

static size_t count_filled(const Grid *grid, size_t row, size_t enough) {
    size_t filled = 0;
    for (size_t column = 0; filled < enough && column < grid_columns(grid); column++) {
        filled += grid_cell(grid, column, row).size > 0;
    }
    return filled;
}

static size_t names_in_row(const Grid *grid, size_t row) {
    size_t names = 0;
    for (size_t column = 0; column < grid_columns(grid); column++) {
        names += is_column_name(grid_cell(grid, column, row), grid->source->options);
    }
    return names;
}

/* Whether the first cell looks like an id and more follows it. */
static bool looks_like_data(const Grid *grid, size_t row) {
    Span first = grid_cell(grid, 0, row);
    return has_digit(first) && !span_has(first, ' ') && !span_starts_with(first, "#") &&
           count_filled(grid, row, 2) == 2 && !is_column_name(first, grid->source->options);
}

/* A header of unknown names shows where a column has a digit in every cell but the first. */
static bool stands_out(const Grid *grid, size_t top) {
    size_t rows = size_min(grid_rows(grid), top + HEADER_ROWS);
    for (size_t column = 0; column < size_min(grid_columns(grid), CELLS_COMPARED); column++) {
        size_t numbered = 0;
        size_t filled = 0;
        for (size_t row = top + 1; row < rows; row++) {
            Span cell = grid_cell(grid, column, row);
            filled += cell.size > 0;
            numbered += has_digit(cell) && !span_has(cell, ' ');
        }
        Span name = grid_cell(grid, column, top);
        if (filled > 1 && numbered == filled && name.size && !has_digit(name)) {
            return true;
        }
    }
    return false;
}

/* A row that names no main column may be the first segment, and is if its text has the length of
   a sentence. A text column that is given by number hints that there are no names. */
static bool judge_header(const Grid *grid, size_t row) {
    const ReadOptions *options = grid->source->options;
    Span text = {0};
    for (size_t column = 0; column < grid_columns(grid); column++) {
        Span cell = grid_cell(grid, column, row);
        Role role = column_meaning(cell).role;
        if (role == ROLE_ID || role == ROLE_PATH || role == ROLE_SPEAKER || role == ROLE_START ||
            names_text(cell, options) || (!role && is_column_name(cell, options))) {
            return true;
        }
        text = count_words(cell) >= count_words(text) ? cell : text;
    }
    uint64_t number = 0;
    if (!span_to_unsigned(span_of(options->text_column), &number)) {
        return count_words(text) <= SENTENCE_WORDS;
    }
    text = grid_cell(grid, (size_t)number - 1, row);
    size_t words = count_words(text);
    bool is_header = words < SENTENCE_WORDS;
    if (words && words <= SENTENCE_WORDS) {
        char headless[32];
        snprintf(headless, sizeof headless, NO_HEADER_MARK "%zu", (size_t)number);
        Error question;
        fail_input(&question, grid->source->path, grid_line(grid, row),
                   "cannot tell whether this row, with '%s', is the header", excerpt(text).text);
        for (int i = 0; i < 2; i++) {
            bool named = is_header == !i;
            offer_source(grid->source, &question, "text-column", named ? text : span_of(headless),
                         named ? "it is the header" : "it is a segment");
        }
        report_ambiguity(grid->source->listener, &question, 2 * words);
    }
    return is_header;
}

/* The row of the header, or the count of rows. `*top` becomes the first row that is no title. */
static size_t find_header(const Grid *grid, size_t *top) {
    size_t count = grid_rows(grid);
    size_t rows = size_min(count, HEADER_ROWS);
    size_t least = size_min(grid_columns(grid), 2);
    for (*top = 0; *top < rows && count_filled(grid, *top, least) < least;) {
        ++*top;
    }
    *top = *top < rows ? *top : 0;
    if (headless_column(span_of(grid->source->options->text_column))) {
        return count;
    }
    for (size_t row = *top; row < rows; row++) {
        size_t names = names_in_row(grid, row);
        if (names >= 2 && (row == *top || names * 2 >= count_filled(grid, row, SIZE_MAX))) {
            return row;
        }
    }
    /* A header with a blank cell, as over an index, has one name alone. */
    if (*top && names_in_row(grid, *top - 1) && grid_cell(grid, 1, *top - 1).size) {
        return --*top;
    }
    if (!rows || looks_like_data(grid, *top)) {
        return count;
    }
    bool may_be_header = names_in_row(grid, *top) || (least == 2 && stands_out(grid, *top));
    return may_be_header && judge_header(grid, *top) ? *top : count;
}

static bool name_columns(Grid *grid, size_t header) {
    Corpus *corpus = grid->corpus;
    for (size_t column = 0; column < corpus->columns.count; column++) {
        char number[32];
        snprintf(number, sizeof number, "%zu", column + 1);
        Span name = grid->headed ? trim_name(grid_cell(grid, column, header)) : (Span){0};
        corpus->columns.items[column].name =
            arena_copy(&corpus->arena, name.size ? name : span_of(number));
        if (!corpus->columns.items[column].name) {
            return fail_memory(grid->source->error);
        }
    }
    return true;
}

static bool repeats_header(const Grid *grid, size_t row, size_t header) {
    for (size_t column = 0; column < grid_columns(grid); column++) {
        if (!span_equal(grid_cell(grid, column, row), grid_cell(grid, column, header))) {
            return false;
        }
    }
    return true;
}

/* Rows that are pasted from Markdown stand between fences, or have a rule under their header. */
static bool is_markdown(const Grid *grid, size_t row, size_t header) {
    if (!grid_cell(grid, 1, row).data && span_starts_with(grid_cell(grid, 0, row), "```")) {
        return true;
    }
    bool is_rule = row == header + 1;
    for (size_t column = 0; is_rule && column < grid_columns(grid); column++) {
        Span cell = grid_cell(grid, column, row);
        for (size_t i = 0; cell.data && i < cell.size; i++) {
            is_rule &= strchr("-:+", cell.data[i]) != NULL;
        }
    }
    return is_rule;
}

typedef struct {
    size_t row;
    size_t repeats; /* counted by is_no_segment */
} HeaderRow;

/* In a grid of one column, a blank row is a segment with no words. */
static bool is_no_segment(const Grid *grid, size_t row, void *context) {
    HeaderRow *header = context;
    if (grid->headed && row <= header->row) {
        return true;
    }
    if (grid_columns(grid) < 2) {
        return false;
    }
    bool repeated = grid->headed && repeats_header(grid, row, header->row);
    header->repeats += repeated;
    return repeated || !count_filled(grid, row, 1) || is_markdown(grid, row, header->row);
}

/* A title has fewer cells than the header, or is a label with a colon and its value, or stands
   above ids that have digits. Sorting a sheet may put segments above its header. */
static bool is_sorted_above(const Grid *grid, size_t row, size_t header) {
    bool has_sentence = false;
    for (size_t column = 0; column < grid_columns(grid); column++) {
        Span cell = grid_cell(grid, column, row);
        if (span_has(cell, ':') || !cell.size != !grid_cell(grid, column, header).size) {
            return false;
        }
        has_sentence |= column && count_words(cell) >= SENTENCE_WORDS;
    }
    return has_sentence && !(header + 1 < grid_rows(grid) && looks_like_data(grid, header + 1));
}

size_t headless_column(Span name) {
    uint64_t number = 0;
    return span_starts_with(name, NO_HEADER_MARK) &&
                   span_to_unsigned(span_slice(name, 1, name.size), &number)
               ? (size_t)number
               : 0;
}

bool grid_take_header(Grid *grid) {
    size_t top = 0;
    size_t header = find_header(grid, &top);
    grid->headed = header < grid_rows(grid);
    for (size_t row = top; grid->headed && row < header; row++) {
        if (looks_like_data(grid, row) || is_sorted_above(grid, row, header)) {
            return fail_source(grid->source, grid_line(grid, row),
                               "this row stands above the header, which is on line %zu; move the "
                               "header to the top",
                               grid_line(grid, header));
        }
    }
    while (top < grid_rows(grid) &&
           grid_cell(grid, grid->width, grid->headed ? header : top).data) {
        grid->width++;
    }
    if (grid->headed && header &&
        !source_describe(grid->source, ", header on line %zu", grid_line(grid, header))) {
        return false;
    }
    HeaderRow found = {.row = header};
    bool ok = name_columns(grid, header) && grid_drop_rows(grid, is_no_segment, &found);
    if (found.repeats) {
        warn_source(grid->source, 0, NULL,
                    "the header is repeated %zu time%s; those rows are skipped", found.repeats,
                    plural(found.repeats));
    }
    return ok;
}

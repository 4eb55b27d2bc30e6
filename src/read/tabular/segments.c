/* Turning a grid's rows into segments, and refusing rows that would be misread. */
#include "read/tabular/layout.h"

#include "read/json_scan.h"
#include "text/words.h"

static const char SPREADSHEET_ERRORS[] =
    "#name? #ref! #value! #div/0! #n/a #num! #null! #spill! #calc! #error! #formula!";

static bool check_long_rows(Grid *grid, const ColumnLayout *layout) {
    const Corpus *corpus = grid->corpus;
    /* Cells under a nameless end of the header most likely broke off the text before them. */
    bool text_is_last = grid->headed && layout->text + 1 < grid->width &&
                        is_all_digits(span_of(grid_name(grid, layout->text + 1))) &&
                        !is_all_digits(span_of(grid_name(grid, layout->text)));
    size_t width = text_is_last ? layout->text + 1 : grid->width;
    size_t beyond = text_is_last ? width + 1 : corpus->columns.count;
    for (size_t row = 0; width < corpus->columns.count && row < corpus->segments.count; row++) {
        for (size_t column = width; column < corpus->columns.count; column++) {
            Span cell = grid_cell(grid, column, row);
            if (cell.size && column != layout->end && (column < beyond || column >= grid->width)) {
                return fail_source(grid->source, grid_line(grid, row),
                                   "the row has more cells than the %s: '%s' is in column %zu; "
                                   "quote a text that holds the separator, or name the column",
                                   grid->headed ? "header has names" : "first row",
                                   excerpt(cell).text, column + 1);
            }
        }
    }
    return true;
}

/* A short row has lost a separator, or is the rest of the row before, if it has words in a column
   where a whole row has no space. Otherwise it only lacks empty cells at its end. */
static void note_ambiguous_short_row(const Grid *grid, const ColumnLayout *layout, size_t row,
                                     size_t whole) {
    for (size_t column = 0; column < layout->text; column++) {
        Span cell = grid_cell(grid, column, row);
        bool must_be_code = !column || count_words(cell) > 2;
        if (must_be_code && span_has(cell, ' ') && !span_has(grid_cell(grid, column, whole), ' ')) {
            note_ambiguity(grid->source, grid_line(grid, row), 2 * count_words(cell),
                           "the row is short, and has '%s' in the column '%s'; restore the "
                           "separator, or join the line to the one before",
                           excerpt(cell).text, excerpt(span_of(grid_name(grid, column))).text);
        }
    }
}

static void count_short_rows(Grid *grid, const ColumnLayout *layout) {
    Corpus *corpus = grid->corpus;
    size_t last = grid->kind == GRID_RECORDS ? layout->text : grid->width - 1;
    while (grid->kind == GRID_DELIMITED && last > layout->text &&
           is_all_digits(span_of(grid_name(grid, last))) && !grid_sample(grid, last).size) {
        last--;
    }
    size_t whole = 0;
    while (whole + 1 < corpus->segments.count && !grid_cell(grid, last, whole).data) {
        whole++;
    }
    size_t first = 0;
    for (size_t row = 0; row < corpus->segments.count; row++) {
        if (grid_cell(grid, last, row).data) {
            continue;
        }
        first = corpus->short_rows++ ? first : grid_line(grid, row);
        if (grid->kind == GRID_DELIMITED) {
            note_ambiguous_short_row(grid, layout, row, whole);
        }
    }
    if (corpus->short_rows) {
        warn(grid->source->listener,
             "%s:%zu: %zu short row%s, the first here, with no '%s'; what is missing is read as "
             "empty",
             grid->source->path, first, corpus->short_rows, plural(corpus->short_rows),
             grid_name(grid, last));
    }
}

static bool is_used(const ColumnLayout *layout, size_t column) {
    return column == layout->text || column == layout->speaker || column == layout->start ||
           column == layout->end || column == layout->duration || column == layout->recording ||
           layout_is_id(layout, column);
}

static bool check_error_cells(Grid *grid, const ColumnLayout *layout) {
    Corpus *corpus = grid->corpus;
    Source *source = grid->source;
    size_t first_row = 0;
    size_t first_column = 0;
    for (size_t column = 0; grid->has_hash && column < corpus->columns.count; column++) {
        for (size_t row = 0; row < corpus->segments.count; row++) {
            Span cell = grid_cell(grid, column, row);
            if (cell.size < strlen("#N/A") || cell.size > strlen("#FORMULA!") ||
                cell.data[0] != '#' || !place_in_list(SPREADSHEET_ERRORS, cell)) {
                continue;
            }
            if (is_used(layout, column) && !source->options->inspecting) {
                return fail_source(
                    source, grid_line(grid, row),
                    "the cell in the column '%s' holds the spreadsheet error %.*s; a "
                    "text that starts with =, + or - becomes a formula, so type it "
                    "again after an apostrophe",
                    grid_name(grid, column), SPAN_ARGS(cell));
            }
            if (!corpus->error_cells++) {
                first_row = row;
                first_column = column;
            }
        }
    }
    if (corpus->error_cells) {
        warn_source(source, grid_line(grid, first_row), NULL,
                    "%zu spreadsheet error cell%s, such as %.*s in the column '%s'",
                    corpus->error_cells, plural(corpus->error_cells),
                    SPAN_ARGS(grid_cell(grid, first_column, first_row)),
                    grid_name(grid, first_column));
    }
    return true;
}

static Span id_part(const Grid *grid, size_t column, size_t row) {
    return column == FILE_NAME_COLUMN ? grid->source->stem : grid_cell(grid, column, row);
}

typedef struct {
    size_t ids; /* the last column of the id */
    size_t texts;
    bool warned;
} Remarks;

/* Rows of units or totals have no text, and no id or the word "total" in its place. */
static bool is_remark(const Grid *grid, size_t row, void *context) {
    Remarks *remarks = context;
    if (grid_cell(grid, remarks->texts, row).size) {
        return false;
    }
    Span id = id_part(grid, remarks->ids, row);
    bool found = !id.size || (row + 1 == grid_rows(grid) && place_in_list("total totals sum", id));
    if (found && !remarks->warned) {
        warn_source(grid->source, grid_line(grid, row), NULL,
                    "skipped this row and any like it, as it has no text and no segment's id");
    }
    remarks->warned |= found;
    return found;
}

static bool drop_remarks(Grid *grid, const ColumnLayout *layout) {
    return !layout->id_count ||
           grid_drop_rows(grid, is_remark,
                          &(Remarks){layout->ids[layout->id_count - 1], layout->text, false});
}

static bool compose_id(Grid *grid, const ColumnLayout *layout, size_t row, Buffer *scratch,
                       Span *id) {
    *id = id_part(grid, layout->ids[0], row);
    double offset = layout->offset_in_id && grid->corpus->starts ? grid->corpus->starts[row] : 0;
    if (!id->size || (layout->id_count == 1 && offset == 0)) {
        return true;
    }
    buffer_clear(scratch);
    buffer_add(scratch, *id);
    for (size_t i = 1; i < layout->id_count; i++) {
        *id = id_part(grid, layout->ids[i], row);
        if (!id->size) {
            return true;
        }
        buffer_add_byte(scratch, '_');
        buffer_add(scratch, *id);
    }
    if (offset != 0) {
        buffer_add_byte(scratch, '@');
        buffer_add_double(scratch, offset);
    }
    return source_keep(grid->source, scratch, id);
}

/* A spreadsheet shows a number of over 15 digits as 1.23457E+18, and loses the rest. */
static bool check_not_rounded(Grid *grid, size_t row, Span id) {
    double number = 0;
    return id.size < strlen("1e+15") || id.data[id.size - strlen("+15")] != '+' ||
           !span_to_double(id, &number) ||
           fail_source(grid->source, grid_line(grid, row),
                       "a spreadsheet has rounded the id %s; format its column as text, and enter "
                       "the ids again",
                       excerpt(id).text);
}

/* Decodes a copy of the cell in place. */
static bool join_strings(Source *copy, Buffer *joined) {
    JsonScanner scanner = json_scanner(copy);
    json_open(&scanner);
    for (JsonValue value; json_has_item(&scanner);) {
        Span text = {0};
        if (!json_take(&scanner, &value) || value.kind != JSON_STRING ||
            !json_decode(copy, value, &text)) {
            return false;
        }
        append_words(joined, text);
    }
    return !json_peek(&scanner) && !scanner.failed;
}

/* Label Studio writes the several texts of one task as a JSON list, and pandas writes a list as
   Python does. Such a cell becomes its strings in a row. Any other list would be scored as words or
   dropped as a tag, so it raises an ambiguity. */
static bool unwrap_text_list(Source *source, size_t line, Span *cell) {
    Span inside = span_trim(span_slice(*cell, 1, cell->size - 1));
    bool quoted = span_starts_with(inside, "\"") && span_ends_with(inside, "\"");
    if (!quoted && !(span_starts_with(inside, "'") && span_ends_with(inside, "'")) &&
        !span_starts_with(inside, "{\"") && !span_starts_with(inside, "{'")) {
        return true;
    }
    Error ignored;
    Source copy = {
        .path = source->path, .text = *cell, .corpus = source->corpus, .error = &ignored};
    Buffer joined = {0};
    char *bytes = arena_copy(&source->corpus->arena, *cell);
    bool ok = bytes || fail_memory(source->error);
    /* With no other quote and no escape, Python's list differs from JSON's in its quotes alone. */
    for (char *at = ok && !strpbrk(bytes, "\"\\") ? bytes : NULL; at && (at = strchr(at, '\''));) {
        *at = '"';
    }
    copy.text.data = bytes;
    if (ok && join_strings(&copy, &joined)) {
        ok = source_keep(source, &joined, cell);
    } else if (ok) {
        note_ambiguity(source, line, 2 * count_words(*cell),
                       "the cell %s holds a list, and not a text; put the words alone in it",
                       excerpt(*cell).text);
    }
    buffer_free(&joined);
    return ok;
}

static bool fill_segments(Grid *grid, const ColumnLayout *layout) {
    Corpus *corpus = grid->corpus;
    Buffer scratch = {0};
    bool ok = true;
    for (size_t row = 0; ok && row < corpus->segments.count; row++) {
        Segment *segment = &corpus->segments.items[row];
        Span text = grid_cell(grid, layout->text, row);
        Span id = {0};
        ok = !layout->id_count ||
             (compose_id(grid, layout, row, &scratch, &id) && check_not_rounded(grid, row, id));
        if (text.size > 1 && text.data[0] == '[' && grid->kind != GRID_RECORDS &&
            span_ends_with(text, "]")) {
            ok = ok && unwrap_text_list(grid->source, segment->line, &text);
        }
        segment->id = id.data;
        segment->id_size = (uint32_t)size_min(id.size, UINT32_MAX);
        segment->text = text.data ? text.data : "";
        segment->text_size = (uint32_t)text.size;
        ok = ok && (text.size < MAX_SEGMENT_WORDS ||
                    corpus_check_size(corpus, segment, text, grid->source->error));
    }
    buffer_free(&scratch);
    corpus->ids = layout->id_count ? IDS_GIVEN : IDS_LINES;
    corpus->ids = !layout->id_count && corpus->starts ? IDS_MADE : corpus->ids;
    return ok;
}

static bool describe_column(Grid *grid, const char *lead, size_t column) {
    if (column == NO_COLUMN) {
        return true;
    }
    if (column == FILE_NAME_COLUMN) {
        return source_describe(grid->source, "%sthe file's name", lead);
    }
    return source_describe(grid->source, grid->headed ? "%s'%s'" : "%scolumn %s", lead,
                           excerpt(span_of(grid_name(grid, column))).text);
}

static bool describe(Grid *grid, const ColumnLayout *layout) {
    bool ok = layout->id_count || source_describe(grid->source, ", no ids");
    for (size_t i = 0; ok && i < layout->id_count; i++) {
        ok = describe_column(grid, i ? " and " : ", ids in ", layout->ids[i]);
    }
    return ok && describe_column(grid, " and ", layout->offset_in_id ? layout->start : NO_COLUMN) &&
           describe_column(grid, ", text in ", layout->text);
}

/* Gives a column its standard name as well as its own. */
static bool standardise(Grid *grid, size_t column, const char *name) {
    Corpus *corpus = grid->corpus;
    if (column == NO_COLUMN) {
        return true;
    }
    Span *values = corpus->columns.items[column].values;
    if (similar_name(span_of(grid_name(grid, column)), span_of(name))) {
        corpus->columns.items[column].name = name;
        return true;
    }
    Span *copy = corpus_need_column(corpus, span_of(name));
    if (copy) {
        memcpy(copy, values, corpus->segments.count * sizeof *copy);
    }
    return copy || fail_memory(grid->source->error);
}

/* Whether the column is empty, or repeats the name of one of the first `kept`, or has become the
   ids, the texts or the times. */
static bool is_spent(const Grid *grid, const ColumnLayout *layout, size_t column, size_t kept) {
    const char *name = grid_name(grid, column);
    for (size_t other = 0; other < kept; other++) {
        if (strcmp(name, grid_name(grid, other)) == 0) {
            return true;
        }
    }
    if (column == layout->speaker || column == layout->recording ||
        (column == layout->audio && strcmp(name, COLUMN_AUDIO) == 0)) {
        return false;
    }
    return column == layout->text || column == layout->start || column == layout->end ||
           column == layout->duration || (layout->id_count == 1 && column == layout->ids[0]) ||
           (is_all_digits(span_of(name)) && !grid_sample(grid, column).size);
}

static void drop_spent_columns(Grid *grid, const ColumnLayout *layout) {
    Corpus *corpus = grid->corpus;
    size_t kept = 0;
    for (size_t column = 0; column < corpus->columns.count; column++) {
        if (is_spent(grid, layout, column, kept)) {
            free(corpus->columns.items[column].values);
        } else {
            corpus->columns.items[kept++] = corpus->columns.items[column];
        }
    }
    corpus->columns.count = kept;
}

bool grid_to_segments(Grid *grid) {
    ColumnLayout layout;
    if (!grid_rows(grid)) {
        return true;
    }
    if (!layout_choose(grid, &layout) ||
        (grid->kind == GRID_DELIMITED && !check_long_rows(grid, &layout)) ||
        !drop_remarks(grid, &layout) ||
        (grid->kind != GRID_RECORDS && !check_error_cells(grid, &layout))) {
        return false;
    }
    if (grid->kind != GRID_SHEET) {
        count_short_rows(grid, &layout);
    }
    grid->corpus->text_column = grid_name(grid, layout.text);
    bool ok = describe(grid, &layout) && layout_read_times(grid, &layout) &&
              fill_segments(grid, &layout) && standardise(grid, layout.speaker, COLUMN_SPEAKER) &&
              standardise(grid, layout.recording, COLUMN_RECORDING) &&
              standardise(grid, layout.channel, COLUMN_CHANNEL) &&
              standardise(grid, layout.audio, COLUMN_AUDIO);
    if (ok) {
        drop_spent_columns(grid, &layout);
    }
    return ok;
}

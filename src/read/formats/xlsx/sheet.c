/* The cells of one sheet of a workbook. */
#include "read/formats/xlsx/sheet.h"
#include "read/tabular/tier_rows.h"

enum {
    CELLS_SHOWN = 4,
    ROWS_SHOWN = 2,
    CELLS_SAMPLED = 400,
    LONGEST_GAP = 1000,
    SHEET_COLUMNS = 1 << 14
};

typedef enum { CELL_NUMBER, CELL_SHARED, CELL_BOOLEAN, CELL_TEXT } CellKind;

typedef struct {
    size_t column, row;
} Address;

typedef struct {
    Address first, last;
} CellRange;

typedef struct {
    Workbook *workbook;
    Grid grid;
    SheetSample *sample; /* when set, only the first cells are wanted, and go here */
    size_t sampled, sampled_rows, sampled_in_row;
    Address at;         /* of the open cell */
    size_t next_column; /* of a cell that gives no address */
    size_t last_row;    /* that has a cell in the grid */
    CellKind kind;
    uint64_t style;
    bool has_formula, in_guide;
    ARRAY(CellRange) merged;
    Buffer scratch;
} Sheet;

/* "B12" is column 1 of row 12. */
static bool parse_address(Span text, Address *address) {
    size_t letters = 0;
    size_t column = 0;
    uint64_t row = 0;
    for (;
         letters < size_min(text.size, 3) && text.data[letters] >= 'A' && text.data[letters] <= 'Z';
         letters++) {
        column = column * 26 + (size_t)(text.data[letters] - 'A' + 1);
    }
    if (!letters || column > SHEET_COLUMNS ||
        !span_to_unsigned(span_slice(text, letters, text.size), &row) || row > MAX_SEGMENTS) {
        return false;
    }
    *address = (Address){column - 1, (size_t)row};
    return true;
}

static bool refuse_cell(Sheet *sheet, const char *fault) {
    return fail_source(sheet->workbook->source, sheet->at.row,
                       "a cell of this row %s; the workbook is damaged, so save it again", fault);
}

static bool start_cell(Sheet *sheet, Xml *xml, const char **attributes) {
    Span address = xml_attribute(attributes, "r");
    Span type = xml_attribute(attributes, "t");
    sheet->at.column = sheet->next_column;
    if (address.size && !parse_address(address, &sheet->at)) {
        return refuse_cell(sheet, "has no valid address");
    }
    sheet->next_column = sheet->at.column + 1;
    sheet->kind =
        span_is(type, "s") ? CELL_SHARED : (span_is(type, "b") ? CELL_BOOLEAN : CELL_TEXT);
    sheet->kind = !type.size || span_is(type, "n") ? CELL_NUMBER : sheet->kind;
    if (!span_to_unsigned(xml_attribute(attributes, "s"), &sheet->style)) {
        sheet->style = 0;
    }
    sheet->has_formula = false;
    buffer_clear(&xml->text);
    return true;
}

static bool note_merge(Sheet *sheet, Span range) {
    CellRange merged;
    Span first = {0};
    return !span_next(&range, ':', &first) || !parse_address(first, &merged.first) ||
           !parse_address(range, &merged.last) || ARRAY_PUSH(sheet->merged, merged) ||
           fail_memory(sheet->workbook->source->error);
}

static bool on_start(Xml *xml, const char *name, const char **attributes) {
    Sheet *sheet = xml->context;
    follow_rich_text(xml, name, true, &sheet->in_guide);
    if (strcmp(name, "c") == 0) {
        return start_cell(sheet, xml, attributes);
    }
    if (strcmp(name, "row") == 0) {
        uint64_t row = 0;
        bool numbered =
            span_to_unsigned(xml_attribute(attributes, "r"), &row) && row <= MAX_SEGMENTS;
        sheet->at.row = numbered ? (size_t)row : sheet->at.row + 1;
        sheet->next_column = 0;
    }
    xml->collecting |= strcmp(name, "v") == 0;
    sheet->has_formula |= strcmp(name, "f") == 0;
    return strcmp(name, "mergeCell") != 0 || note_merge(sheet, xml_attribute(attributes, "ref"));
}

static bool read_number(Sheet *sheet, Span value, Span *text) {
    Source *source = sheet->workbook->source;
    buffer_clear(&sheet->scratch);
    add_shown_number(sheet->workbook, value, (size_t)sheet->style, &sheet->scratch);
    return source_keep(source, &sheet->scratch, text);
}

static bool read_value(Sheet *sheet, const Buffer *raw, Span *text) {
    const Workbook *workbook = sheet->workbook;
    Span value = span_trim(buffer_span(raw));
    uint64_t index = 0;
    if (sheet->kind == CELL_TEXT) {
        return keep_cell_text(workbook->source, raw, text);
    }
    if (!value.size) {
        /* A program wrote the formula, and no spreadsheet has worked it out. */
        *text = span_of(sheet->has_formula ? "#FORMULA!" : "");
        return true;
    }
    if (sheet->kind == CELL_NUMBER) {
        return read_number(sheet, value, text);
    }
    if (sheet->kind == CELL_BOOLEAN) {
        *text = span_of(span_is(value, "0") || span_is(value, "false") ? "FALSE" : "TRUE");
        return true;
    }
    if (!span_to_unsigned(value, &index) || index >= workbook->strings.count) {
        return refuse_cell(sheet, "refers to a text that is not there");
    }
    *text = workbook->strings.items[index];
    return true;
}

/* The file leaves out empty rows, which are segments in a sheet of one column. */
static bool reach_row(Sheet *sheet) {
    Grid *grid = &sheet->grid;
    bool any = grid->corpus->segments.count > 0;
    if (any && sheet->at.row <= sheet->last_row) {
        return sheet->at.row == sheet->last_row || refuse_cell(sheet, "is out of order");
    }
    bool fills_gap =
        any && grid->corpus->columns.count == 1 && sheet->at.row - sheet->last_row <= LONGEST_GAP;
    bool ok = true;
    for (size_t row = fills_gap ? sheet->last_row + 1 : sheet->at.row; ok && row <= sheet->at.row;
         row++) {
        ok = grid_add_row(grid, row);
    }
    sheet->last_row = sheet->at.row;
    return ok;
}

static void add_to_sample(Sheet *sheet, Span text) {
    SheetSample *sample = sheet->sample;
    bool same_row = sheet->sampled++ && sheet->at.row == sheet->last_row;
    sheet->last_row = sheet->at.row;
    sheet->sampled_rows += !same_row;
    sheet->sampled_in_row = same_row ? sheet->sampled_in_row + 1 : 1;
    if (sheet->sampled_rows <= ROWS_SHOWN && sheet->sampled_in_row <= CELLS_SHOWN) {
        buffer_add_text(&sample->cells, same_row ? " | " : (sample->cells.size ? " / " : ""));
        buffer_add_text(&sample->cells, excerpt(text).text);
    }
    sample->has_columns |= same_row;
    sample->names_text |= names_text(text, sheet->workbook->source->options);
}

static bool on_end(Xml *xml, const char *name) {
    Sheet *sheet = xml->context;
    follow_rich_text(xml, name, false, &sheet->in_guide);
    xml->collecting &= strcmp(name, "v") != 0;
    Span text = {0};
    if (strcmp(name, "c") != 0) {
        return true;
    }
    if (!read_value(sheet, &xml->text, &text)) {
        return false;
    }
    if (!trim_white_space(text).size) {
        return true;
    }
    if (sheet->sample) {
        add_to_sample(sheet, text);
        xml->done = sheet->sampled == CELLS_SAMPLED;
        return buffer_check(&sheet->sample->cells, xml->source->error);
    }
    return reach_row(sheet) && grid_set(&sheet->grid, sheet->at.column, text);
}

/* Whether a column near the top is headed as one whose value several rows share. */
static bool is_shared_column(const Grid *grid, size_t column) {
    for (size_t row = 0; row < size_min(grid->corpus->segments.count, HEADER_ROWS); row++) {
        Span cell = grid_cell(grid, column, row);
        Role role = column_meaning(cell).role;
        if (role ||
            (cell.size && similar_name(cell, span_of(grid->source->options->speaker_column)))) {
            return !role || role == ROLE_SPEAKER || role == ROLE_RECORDING || role == ROLE_PATH ||
                   role == ROLE_OTHER;
        }
    }
    return false;
}

static size_t first_row_from(const Grid *grid, size_t line) {
    size_t low = 0;
    for (size_t high = grid->corpus->segments.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (grid_line(grid, middle) < line) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* A merged speaker holds for all its rows, but a merged text is said once. */
static void fill_merged(Sheet *sheet) {
    Grid *grid = &sheet->grid;
    size_t count = grid->corpus->segments.count;
    for (size_t i = 0; i < sheet->merged.count; i++) {
        CellRange range = sheet->merged.items[i];
        size_t top = first_row_from(grid, range.first.row);
        if (top == count || grid_line(grid, top) != range.first.row ||
            !is_shared_column(grid, range.first.column)) {
            continue;
        }
        Span *cells = grid->corpus->columns.items[range.first.column].values;
        for (size_t row = top + 1;
             row < count && grid_line(grid, row) <= range.last.row && !cells[row].data; row++) {
            cells[row] = cells[top];
        }
    }
}

static bool walk_sheet(Workbook *workbook, const char *part, SheetSample *sample) {
    Source *source = workbook->source;
    Sheet sheet = {.workbook = workbook,
                   .grid = {.source = source, .corpus = source->corpus, .kind = GRID_SHEET},
                   .sample = sample};
    Xml xml = {.context = &sheet, .start = on_start, .end = on_end};
    bool ok = workbook_walk(workbook, part, true, &xml);
    if (ok && !sample) {
        fill_merged(&sheet);
        ok = grid_read(&sheet.grid);
    }
    free(sheet.merged.items);
    buffer_free(&sheet.scratch);
    return ok;
}

bool sheet_read(Workbook *workbook, const char *part) {
    return walk_sheet(workbook, part, NULL);
}

bool sheet_sample(Workbook *workbook, const char *part, SheetSample *sample) {
    return walk_sheet(workbook, part, sample);
}

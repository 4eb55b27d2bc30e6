/* The cells of one sheet of a workbook. */
#include "read/formats/office/xlsx_sheet.h"

enum { SHEET_COLUMNS = 1 << 14 };

typedef enum { CELL_NUMBER, CELL_SHARED, CELL_BOOLEAN, CELL_TEXT } CellKind;

typedef struct {
    Workbook *workbook;
    Sheet *cells;
    Address at;         /* of the open cell */
    size_t next_column; /* of a cell that gives no address */
    CellKind kind;
    uint64_t style;
    bool has_formula, in_guide;
    Buffer scratch;
} Worksheet;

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

static bool refuse_cell(Worksheet *sheet, const char *fault) {
    return fail_source(sheet->workbook->source, sheet->at.row,
                       "a cell of this row %s; the workbook is damaged, so save it again", fault);
}

static bool start_cell(Worksheet *sheet, Xml *xml, const char **attributes) {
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

static bool note_merge(Worksheet *sheet, Span range) {
    CellRange merged;
    Span first = {0};
    return !span_next(&range, ':', &first) || !parse_address(first, &merged.first) ||
           !parse_address(range, &merged.last) || sheet_merge(sheet->cells, merged);
}

static bool on_start(Xml *xml, const char *name, const char **attributes) {
    Worksheet *sheet = xml->context;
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

static bool read_number(Worksheet *sheet, Span value, Span *text) {
    Source *source = sheet->workbook->source;
    buffer_clear(&sheet->scratch);
    add_shown_number(sheet->workbook, value, (size_t)sheet->style, &sheet->scratch);
    return source_keep(source, &sheet->scratch, text);
}

static bool read_value(Worksheet *sheet, const Buffer *raw, Span *text) {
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

static bool on_end(Xml *xml, const char *name) {
    Worksheet *sheet = xml->context;
    follow_rich_text(xml, name, false, &sheet->in_guide);
    xml->collecting &= strcmp(name, "v") != 0;
    Span text = {0};
    if (strcmp(name, "c") != 0) {
        return true;
    }
    bool ok = read_value(sheet, &xml->text, &text) && sheet_add(sheet->cells, sheet->at, text);
    xml->done = sheet->cells->done;
    return ok;
}

bool xlsx_fill_sheet(Workbook *workbook, const char *part, Sheet *sheet) {
    Worksheet reader = {.workbook = workbook, .cells = sheet};
    Xml xml = {.context = &reader, .start = on_start, .end = on_end};
    bool ok = archive_walk(&workbook->archive, part, true, &xml);
    buffer_free(&reader.scratch);
    return ok;
}

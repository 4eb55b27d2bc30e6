/* OpenDocument spreadsheets, as LibreOffice Calc writes them. */
#include "read/formats/office/office.h"
#include "read/formats/readers.h"
#include "read/times.h"

static const char CONTENT[] = "content.xml";

/* <document-content><body><spreadsheet><table> */
enum { SHEET_DEPTH = 4 };

typedef struct {
    Workbook book;
    Buffer style;             /* the name of the one that is open */
    Dictionary hiding_styles; /* of sheets */
    bool is_spreadsheet;
    Address at;
    size_t rows, row_start; /* how often the open row stands, and its first cell in the sheet */
    /* The open cell. */
    size_t cell_depth, columns, rows_below;
    enum { VALUE_SHOWN, VALUE_NUMBER, VALUE_EXACT } kind;
    Buffer value;
    bool has_formula, has_paragraph;
} Ods;

bool looks_like_ods(const Source *source) {
    return archive_find(source->text, CONTENT, "").size == strlen(CONTENT);
}

/* Counts stop just past the limit on rows, so that their sums cannot overflow. */
static size_t count_in(const char **attributes, const char *name) {
    Span text = xml_attribute(attributes, name);
    uint64_t count = 0;
    if (!span_to_unsigned(text, &count)) {
        count = is_all_digits(text) ? UINT64_MAX : 1;
    }
    return count > MAX_SEGMENTS ? MAX_SEGMENTS + 1 : size_max((size_t)count, 1);
}

/* What a cell shows may be rounded, or in the writer's language, so its value counts. */
static void start_cell(Ods *ods, Xml *xml, const char **attributes) {
    Span type = xml_attribute(attributes, "value-type");
    double seconds = 0;
    ods->cell_depth = xml->depth;
    ods->columns = count_in(attributes, "number-columns-repeated");
    ods->rows_below = count_in(attributes, "number-rows-spanned") - 1;
    ods->has_formula = xml_attribute(attributes, "formula").size > 0;
    ods->has_paragraph = false;
    ods->kind = VALUE_EXACT;
    buffer_clear(&xml->text);
    buffer_clear(&ods->value);
    if (place_in_list("float percentage currency", type)) {
        ods->kind = VALUE_NUMBER;
        buffer_add(&ods->value, xml_attribute(attributes, "value"));
    } else if (span_is(type, "time") &&
               parse_duration(xml_attribute(attributes, "time-value"), &seconds) && seconds >= 0 &&
               seconds < UINT32_MAX) {
        add_clock_time(seconds, &ods->value);
    } else if (span_is(type, "date")) {
        buffer_add(&ods->value, xml_attribute(attributes, "date-value"));
    } else {
        ods->kind = VALUE_SHOWN;
        buffer_add(&ods->value, xml_attribute(attributes, "string-value"));
    }
}

/* A format such as "000" keeps its zeros. */
static bool is_padded(Span shown, Span value) {
    while (shown.size > value.size && shown.data[0] == '0') {
        shown = span_slice(shown, 1, shown.size);
    }
    return span_equal(shown, value);
}

static Span text_of_cell(const Ods *ods, Span shown) {
    Span value = buffer_span(&ods->value);
    if (ods->has_formula && (span_starts_with(shown, "#") || span_starts_with(shown, "Err:"))) {
        return shown.data[0] == '#' ? shown : span_of("#VALUE!");
    }
    if (ods->has_formula && !ods->has_paragraph && !value.size && ods->kind != VALUE_SHOWN) {
        return span_of("#FORMULA!");
    }
    bool as_shown = ods->kind == VALUE_SHOWN ? shown.size > 0
                                             : ods->kind == VALUE_NUMBER && is_padded(shown, value);
    return as_shown || !value.size ? shown : value;
}

static bool end_cell(Ods *ods, Xml *xml) {
    Span text = trim_white_space(text_of_cell(ods, buffer_span(&xml->text)));
    bool ok = buffer_check(&ods->value, xml->source->error) &&
              (!text.size || source_own(xml->source, &text));
    for (size_t i = 0; ok && text.size && i < ods->columns; i++) {
        ok = workbook_add_cell(
            &ods->book, (SheetCell){{ods->at.column + i, ods->at.row}, ods->rows_below, text});
    }
    ods->at.column += ods->columns;
    ods->cell_depth = 0;
    return ok;
}

/* Empty rows are often repeated a million times, and cost nothing. */
static bool end_row(Ods *ods) {
    size_t end = last_sheet(&ods->book)->cells.count;
    bool ok = true;
    for (size_t copy = 1; ok && ods->row_start < end && copy < ods->rows; copy++) {
        for (size_t i = ods->row_start; ok && i < end; i++) {
            SheetCell cell = last_sheet(&ods->book)->cells.items[i];
            cell.at.row += copy;
            ok = workbook_add_cell(&ods->book, cell);
        }
    }
    ods->at.row += ods->rows;
    ods->rows = 0;
    return ok;
}

/* A cell's text is its paragraphs, without comments, drawings and readings above the text. */
static bool start_in_cell(Ods *ods, Xml *xml, Span name, const char **attributes) {
    if (place_in_list("p h", name)) {
        buffer_add_text(&xml->text, ods->has_paragraph ? "\n" : "");
        ods->has_paragraph = xml->collecting = true;
    } else if (xml->depth == ods->cell_depth + 1
                   ? !span_is(name, "list")
                   : place_in_list("annotation note frame ruby-text", name) > 0) {
        xml_skip(xml);
    } else if (span_is(name, "s")) {
        size_t spaces = count_in(attributes, "c");
        if (!archive_expand(&ods->book.archive, spaces)) {
            return false;
        }
        buffer_add_repeated(&xml->text, ' ', spaces);
    } else if (place_in_list("tab line-break", name)) {
        buffer_add_byte(&xml->text, span_is(name, "tab") ? '\t' : '\n');
    }
    return true;
}

static bool start_style(Ods *ods, Xml *xml, Span name, const char **attributes) {
    if (span_is(name, "style")) {
        buffer_clear(&ods->style);
        buffer_add(&ods->style, xml_attribute(attributes, "name"));
    }
    bool hides =
        span_is(name, "table-properties") && span_is(xml_attribute(attributes, "display"), "false");
    return (!ods->style.failed &&
            (!hides ||
             dictionary_add(&ods->hiding_styles, buffer_span(&ods->style)) != NOT_FOUND)) ||
           fail_memory(xml->source->error);
}

static bool on_start(Xml *xml, const char *element, const char **attributes) {
    Ods *ods = xml->context;
    Span name = span_of(element);
    if (ods->cell_depth) {
        return start_in_cell(ods, xml, name, attributes);
    }
    if (!ods->is_spreadsheet) {
        ods->is_spreadsheet = span_is(name, "spreadsheet");
        return start_style(ods, xml, name, attributes);
    }
    if (xml->depth == SHEET_DEPTH && span_is(name, "table")) {
        ods->at.row = 1;
        return workbook_add_sheet(
            &ods->book, xml_attribute(attributes, "name"),
            dictionary_find(&ods->hiding_styles, xml_attribute(attributes, "style-name")) !=
                NOT_FOUND,
            NULL);
    }
    if (xml->depth <= SHEET_DEPTH || !ods->book.sheets.count || span_is(name, "shapes")) {
        xml_skip(xml);
    } else if (span_is(name, "table-row")) {
        ods->at.column = 0;
        ods->rows = count_in(attributes, "number-rows-repeated");
        ods->row_start = last_sheet(&ods->book)->cells.count;
    } else if (span_is(name, "table-cell")) {
        start_cell(ods, xml, attributes);
    } else if (span_is(name, "covered-table-cell")) {
        /* It may keep a text that the merged cell hides. */
        ods->at.column += count_in(attributes, "number-columns-repeated");
        xml_skip(xml);
    }
    return true;
}

static bool on_end(Xml *xml, const char *name) {
    Ods *ods = xml->context;
    xml->collecting &= !place_in_list("p h", span_of(name));
    if (ods->cell_depth) {
        return xml->depth >= ods->cell_depth || end_cell(ods, xml);
    }
    return strcmp(name, "table-row") != 0 || !ods->rows || end_row(ods);
}

bool read_ods(Source *source) {
    Ods ods = {.book.noun = "sheet"};
    Xml xml = {.context = &ods, .start = on_start, .end = on_end};
    bool ok = archive_open(&ods.book.archive, source) &&
              archive_walk(&ods.book.archive, CONTENT, true, &xml) &&
              (ods.is_spreadsheet ||
               fail_source(source, 0,
                           "this OpenDocument file is no spreadsheet; save it as .docx or .ods")) &&
              source_describe(source, "ods") && workbook_read(&ods.book);
    workbook_free(&ods.book);
    buffer_free(&ods.style);
    buffer_free(&ods.value);
    dictionary_free(&ods.hiding_styles);
    return ok;
}

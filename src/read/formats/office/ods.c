/* OpenDocument spreadsheets, as LibreOffice Calc writes them. */
#include "base/dictionary.h"
#include "read/formats/office/cell_list.h"
#include "read/formats/readers.h"

static const char CONTENT[] = "content.xml";

/* <document-content><body><spreadsheet><table> */
enum { SHEET_DEPTH = 4 };

typedef struct {
    CellList list;
    Buffer style;             /* the name of the one that is open */
    Dictionary hiding_styles; /* of sheets */
    bool is_spreadsheet;
    Address at;
    size_t rows, row_start; /* how often the open row stands, and its first cell in the list */
    /* The open cell. */
    size_t cell_depth, columns, rows_below;
    enum { VALUE_SHOWN, VALUE_NUMBER, VALUE_EXACT } kind;
    Buffer value;
    bool has_formula, has_paragraph;
} Spreadsheet;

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

/* A duration of ISO 8601, such as "PT01H02M03.5S". */
static bool parse_duration(Span text, double *seconds) {
    static const char UNITS[] = "DHMS";
    static const double SECONDS[] = {86400, 3600, 60, 1};
    *seconds = 0;
    for (size_t at = 0, from = 0; at < text.size; at++) {
        const char *unit = strchr(UNITS, text.data[at]);
        double number = 0;
        if (unit && !span_to_double(span_slice(text, from, at), &number)) {
            return false;
        }
        *seconds += unit ? number * SECONDS[unit - UNITS] : 0;
        from = unit || strchr("PT", text.data[at]) ? at + 1 : from;
    }
    return span_starts_with(text, "P") && *seconds >= 0 && *seconds < UINT32_MAX;
}

/* What a cell shows may be rounded, or in the writer's language, so its value counts. */
static void start_cell(Spreadsheet *book, Xml *xml, const char **attributes) {
    Span type = xml_attribute(attributes, "value-type");
    double seconds = 0;
    book->cell_depth = xml->depth;
    book->columns = count_in(attributes, "number-columns-repeated");
    book->rows_below = count_in(attributes, "number-rows-spanned") - 1;
    book->has_formula = xml_attribute(attributes, "formula").size > 0;
    book->has_paragraph = false;
    book->kind = VALUE_EXACT;
    buffer_clear(&xml->text);
    buffer_clear(&book->value);
    if (place_in_list("float percentage currency", type)) {
        book->kind = VALUE_NUMBER;
        buffer_add(&book->value, xml_attribute(attributes, "value"));
    } else if (span_is(type, "time") &&
               parse_duration(xml_attribute(attributes, "time-value"), &seconds)) {
        add_clock_time(seconds, &book->value);
    } else if (span_is(type, "date")) {
        buffer_add(&book->value, xml_attribute(attributes, "date-value"));
    } else {
        book->kind = VALUE_SHOWN;
        buffer_add(&book->value, xml_attribute(attributes, "string-value"));
    }
}

/* A format such as "000" keeps its zeros. */
static bool is_padded(Span shown, Span value) {
    while (shown.size > value.size && shown.data[0] == '0') {
        shown = span_slice(shown, 1, shown.size);
    }
    return span_equal(shown, value);
}

static Span text_of_cell(const Spreadsheet *book, Span shown) {
    Span value = buffer_span(&book->value);
    if (book->has_formula && (span_starts_with(shown, "#") || span_starts_with(shown, "Err:"))) {
        return shown.data[0] == '#' ? shown : span_of("#VALUE!");
    }
    if (book->has_formula && !book->has_paragraph && !value.size && book->kind != VALUE_SHOWN) {
        return span_of("#FORMULA!");
    }
    bool as_shown = book->kind == VALUE_SHOWN
                        ? shown.size > 0
                        : book->kind == VALUE_NUMBER && is_padded(shown, value);
    return as_shown || !value.size ? shown : value;
}

static bool end_cell(Spreadsheet *book, Xml *xml) {
    Span text = trim_white_space(text_of_cell(book, buffer_span(&xml->text)));
    bool ok =
        (!book->value.failed && (!text.size || arena_keep(&xml->source->corpus->arena, &text))) ||
        fail_memory(xml->source->error);
    for (size_t i = 0; ok && text.size && i < book->columns; i++) {
        ok = cell_list_add(
            &book->list, (ListedCell){{book->at.column + i, book->at.row}, book->rows_below, text});
    }
    book->at.column += book->columns;
    book->cell_depth = 0;
    return ok;
}

/* Empty rows are often repeated a million times, and cost nothing. */
static bool end_row(Spreadsheet *book) {
    size_t end = book->list.cells.count;
    bool ok = true;
    for (size_t copy = 1; ok && book->row_start < end && copy < book->rows; copy++) {
        for (size_t i = book->row_start; ok && i < end; i++) {
            ListedCell cell = book->list.cells.items[i];
            cell.at.row += copy;
            ok = cell_list_add(&book->list, cell);
        }
    }
    book->at.row += book->rows;
    book->rows = 0;
    return ok;
}

/* A cell's text is its paragraphs, without comments, drawings and readings above the text. */
static bool start_in_cell(Spreadsheet *book, Xml *xml, Span name, const char **attributes) {
    if (place_in_list("p h", name)) {
        buffer_add_text(&xml->text, book->has_paragraph ? "\n" : "");
        book->has_paragraph = xml->collecting = true;
    } else if (xml->depth == book->cell_depth + 1
                   ? !span_is(name, "list")
                   : place_in_list("annotation note frame ruby-text", name) > 0) {
        xml_skip(xml);
    } else if (span_is(name, "s")) {
        size_t spaces = count_in(attributes, "c");
        if (!archive_expand(&book->list.archive, spaces)) {
            return false;
        }
        buffer_add_repeated(&xml->text, ' ', spaces);
    } else if (place_in_list("tab line-break", name)) {
        buffer_add_byte(&xml->text, span_is(name, "tab") ? '\t' : '\n');
    }
    return true;
}

static bool start_style(Spreadsheet *book, Xml *xml, Span name, const char **attributes) {
    if (span_is(name, "style")) {
        buffer_clear(&book->style);
        buffer_add(&book->style, xml_attribute(attributes, "name"));
    }
    bool hides =
        span_is(name, "table-properties") && span_is(xml_attribute(attributes, "display"), "false");
    return (!book->style.failed &&
            (!hides ||
             dictionary_add(&book->hiding_styles, buffer_span(&book->style)) != NOT_FOUND)) ||
           fail_memory(xml->source->error);
}

static bool on_start(Xml *xml, const char *element, const char **attributes) {
    Spreadsheet *book = xml->context;
    Span name = span_of(element);
    if (book->cell_depth) {
        return start_in_cell(book, xml, name, attributes);
    }
    if (!book->is_spreadsheet) {
        book->is_spreadsheet = span_is(name, "spreadsheet");
        return start_style(book, xml, name, attributes);
    }
    if (xml->depth == SHEET_DEPTH && span_is(name, "table")) {
        book->at.row = 1;
        return cell_list_start_sheet(
            &book->list, xml_attribute(attributes, "name"),
            dictionary_find(&book->hiding_styles, xml_attribute(attributes, "style-name")) !=
                NOT_FOUND);
    }
    if (xml->depth <= SHEET_DEPTH || span_is(name, "shapes")) {
        xml_skip(xml);
    } else if (span_is(name, "table-row")) {
        book->at.column = 0;
        book->rows = count_in(attributes, "number-rows-repeated");
        book->row_start = book->list.cells.count;
    } else if (span_is(name, "table-cell")) {
        start_cell(book, xml, attributes);
    } else if (span_is(name, "covered-table-cell")) {
        /* It may keep a text that the merged cell hides. */
        book->at.column += count_in(attributes, "number-columns-repeated");
        xml_skip(xml);
    }
    return true;
}

static bool on_end(Xml *xml, const char *name) {
    Spreadsheet *book = xml->context;
    xml->collecting &= !place_in_list("p h", span_of(name));
    if (book->cell_depth) {
        return xml->depth >= book->cell_depth || end_cell(book, xml);
    }
    return strcmp(name, "table-row") != 0 || end_row(book);
}

bool read_ods(Source *source) {
    Spreadsheet book = {0};
    Xml xml = {.context = &book, .start = on_start, .end = on_end};
    bool ok = cell_list_open(&book.list, source, "sheet") &&
              archive_walk(&book.list.archive, CONTENT, true, &xml) &&
              (book.is_spreadsheet ||
               fail_source(source, 0,
                           "this OpenDocument file is no spreadsheet; save it as .docx or .ods")) &&
              source_describe(source, "ods") && sheets_read(&book.list.sheets);
    cell_list_close(&book.list);
    buffer_free(&book.style);
    buffer_free(&book.value);
    dictionary_free(&book.hiding_styles);
    return ok;
}

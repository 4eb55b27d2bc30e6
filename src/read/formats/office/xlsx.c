/* Excel's .xlsx: finding the parts of the package, and reading strings, styles and cells. */
#include "base/file.h"
#include "read/formats/office/office.h"
#include "read/formats/readers.h"
#include "text/utf8.h"

/* Excel allows a format 255 characters. */
enum { SHEET_COLUMNS = 1 << 14, ESCAPE_SIZE = sizeof "_x000D_" - 1, LONGEST_CODE = 1024 };

/* The last three are in the order of their letters, "n s b". */
typedef enum { CELL_TEXT, CELL_NUMBER, CELL_SHARED, CELL_BOOLEAN } CellKind;

typedef struct {
    Workbook book;
    Buffer scratch;
    Span folder;     /* that the relationships being read are relative to */
    SpanMap targets; /* of those relationships, under their ids */
    const char *main_part, *strings_part, *styles_part;
    bool from_1904;
    ARRAY(Span) strings;
    SpanMap codes;      /* of the workbook's own number formats, under their ids */
    ARRAY(Span) styles; /* the code of each cell style */
    bool in_cell_styles;
    /* The sheet that is being read, and its open cell. */
    Sheet *sheet;
    size_t most_cells;
    Address at;
    size_t next_column; /* of a cell that gives no address */
    CellKind kind;
    Span code;
    bool has_formula;
} Xlsx;

bool looks_like_xlsx(const Source *source) {
    return span_starts_with(source->text, "PK\x03\x04");
}

/* Appends the name in the archive of what is at `path` from `folder`. */
static void add_part_name(Span folder, Span path, Buffer *name) {
    if (span_starts_with(path, "/")) {
        buffer_add(name, span_slice(path, 1, path.size));
        return;
    }
    while (span_starts_with(path, "../") || span_starts_with(path, "./")) {
        folder = path.data[1] == '.' ? path_folder(folder) : folder;
        path = span_slice(path, span_find(path, "/") + 1, path.size);
    }
    buffer_format(name, "%.*s%s%.*s", SPAN_ARGS(folder), folder.size ? "/" : "", SPAN_ARGS(path));
}

static bool start_relationship(Xml *xml, const char *name, const char **attributes) {
    Xlsx *xlsx = xml->context;
    if (strcmp(name, "Relationship") != 0) {
        return true;
    }
    Span target = {0};
    buffer_clear(&xlsx->scratch);
    add_part_name(xlsx->folder, xml_attribute(attributes, "Target"), &xlsx->scratch);
    if (!source_keep(xml->source, &xlsx->scratch, &target)) {
        return false;
    }
    Span type = xml_attribute(attributes, "Type");
    if (span_ends_with(type, "/officeDocument")) {
        xlsx->main_part = target.data;
    } else if (span_ends_with(type, "/sharedStrings")) {
        xlsx->strings_part = target.data;
    } else if (span_ends_with(type, "/styles")) {
        xlsx->styles_part = target.data;
    }
    return span_map_add(&xlsx->targets, xml_attribute(attributes, "Id"), target,
                        xml->source->error);
}

static bool walk_part(Xlsx *xlsx, const char *part, bool required, XmlStart *start, XmlEnd *end) {
    Xml xml = {.context = xlsx, .start = start, .end = end};
    return archive_walk(&xlsx->book.archive, part, required, &xml);
}

/* Reads the relationships of a part, or of the package when `part` is empty. */
static bool read_relationships(Xlsx *xlsx, Span part) {
    xlsx->folder = path_folder(part);
    span_map_free(&xlsx->targets);
    char *name = format_text("%.*s%s_rels/%.*s.rels", SPAN_ARGS(xlsx->folder),
                             xlsx->folder.size ? "/" : "", SPAN_ARGS(path_name(part)));
    bool ok = name ? walk_part(xlsx, name, part.size > 0, start_relationship, NULL)
                   : fail_memory(xlsx->book.archive.source->error);
    free(name);
    return ok;
}

static bool start_in_main_part(Xml *xml, const char *name, const char **attributes) {
    Xlsx *xlsx = xml->context;
    if (strcmp(name, "workbookPr") == 0) {
        xlsx->from_1904 = place_in_list("1 true", xml_attribute(attributes, "date1904"));
    }
    if (strcmp(name, "sheet") != 0) {
        return true;
    }
    const char *part = span_map_find(&xlsx->targets, xml_attribute(attributes, "id")).data;
    Span title = xml_attribute(attributes, "name");
    bool hidden = place_in_list("hidden veryhidden", xml_attribute(attributes, "state"));
    return part ? workbook_add_sheet(&xlsx->book, title, hidden, part)
                : fail_source(xml->source, 0, "the sheet '%s' is missing; save the workbook again",
                              excerpt(title).text);
}

/* ECMA-376 fixes the formats with low numbers. Of those, only times and dates matter here. */
static Span code_of_format(const Xlsx *xlsx, Span id) {
    Span own = span_map_find(&xlsx->codes, id);
    if (own.data) {
        return own;
    }
    if (place_in_list("18 19 20 21 32 33 45 46 47", id)) {
        return span_of("h:mm:ss");
    }
    return span_of(place_in_list("14 15 16 17 22", id) ? "yyyy-mm-dd" : "");
}

static bool start_style(Xml *xml, const char *name, const char **attributes) {
    Xlsx *xlsx = xml->context;
    Span id = xml_attribute(attributes, "numFmtId");
    if (xml->depth == 2) {
        xlsx->in_cell_styles = strcmp(name, "cellXfs") == 0;
    } else if (xml->depth == 3 && strcmp(name, "numFmt") == 0) {
        Span code = xml_attribute(attributes, "formatCode");
        code.size = size_min(code.size, LONGEST_CODE);
        return source_own(xml->source, &code) &&
               span_map_add(&xlsx->codes, id, code, xml->source->error);
    } else if (xlsx->in_cell_styles && strcmp(name, "xf") == 0) {
        return ARRAY_PUSH(xlsx->styles, code_of_format(xlsx, id)) ||
               fail_memory(xml->source->error);
    }
    return true;
}

/* Gathers the runs of rich text, and a cell's value. A phonetic guide is left out. */
static bool start_text(Xml *xml, const char *name, const char **attributes) {
    (void)attributes;
    xml->collecting = strcmp(name, "t") == 0 || strcmp(name, "v") == 0;
    if (strcmp(name, "rPh") == 0) {
        xml_skip(xml);
    }
    return true;
}

/* Keeps the gathered text for the corpus, with escapes such as _x000D_ undone. */
static bool keep_text(Xml *xml, Buffer *plain, Span *kept) {
    Span raw = buffer_span(&xml->text);
    buffer_clear(plain);
    while (raw.size) {
        size_t at = span_find(raw, "_x");
        bool closed = at + ESCAPE_SIZE <= raw.size && raw.data[at + ESCAPE_SIZE - 1] == '_';
        uint32_t character = closed ? parse_hex(raw, at + strlen("_x"), 4) : 0;
        size_t next = size_min(at + 1, raw.size);
        if (is_text_character(character)) {
            buffer_add(plain, span_slice(raw, 0, at));
            utf8_add(plain, character);
            next = at + ESCAPE_SIZE;
        } else {
            buffer_add(plain, span_slice(raw, 0, next));
        }
        raw = span_slice(raw, next, raw.size);
    }
    return source_keep(xml->source, plain, kept);
}

static bool end_in_strings(Xml *xml, const char *name) {
    Xlsx *xlsx = xml->context;
    xml->collecting = false;
    if (strcmp(name, "si") != 0) {
        return true;
    }
    Span text = {0};
    bool ok = keep_text(xml, &xlsx->scratch, &text) &&
              (ARRAY_PUSH(xlsx->strings, text) || fail_memory(xml->source->error));
    buffer_clear(&xml->text);
    return ok;
}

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

static bool refuse_cell(const Xlsx *xlsx, const char *fault) {
    return fail_source(xlsx->book.archive.source, xlsx->at.row,
                       "a cell of this row %s; the workbook is damaged, so save it again", fault);
}

static bool start_cell(Xlsx *xlsx, Xml *xml, const char **attributes) {
    Span address = xml_attribute(attributes, "r");
    Span type = xml_attribute(attributes, "t");
    uint64_t style = 0;
    xlsx->at.column = xlsx->next_column;
    if (address.size && !parse_address(address, &xlsx->at)) {
        return refuse_cell(xlsx, "has no valid address");
    }
    xlsx->next_column = xlsx->at.column + 1;
    xlsx->kind = type.size ? (CellKind)place_in_list("n s b", type) : CELL_NUMBER;
    span_to_unsigned(xml_attribute(attributes, "s"), &style);
    xlsx->code = style < xlsx->styles.count ? xlsx->styles.items[style] : (Span){0};
    xlsx->has_formula = false;
    buffer_clear(&xml->text);
    return true;
}

static bool note_merge(Xlsx *xlsx, Span range, Error *error) {
    Address top;
    Address bottom;
    Span first = {0};
    return !span_next(&range, ':', &first) || !parse_address(first, &top) ||
           !parse_address(range, &bottom) || bottom.row <= top.row ||
           ARRAY_PUSH(xlsx->sheet->cells,
                      (SheetCell){.at = top, .rows_below = bottom.row - top.row}) ||
           fail_memory(error);
}

static bool start_in_sheet(Xml *xml, const char *name, const char **attributes) {
    Xlsx *xlsx = xml->context;
    if (strcmp(name, "c") == 0) {
        return start_cell(xlsx, xml, attributes);
    }
    if (strcmp(name, "mergeCell") == 0) {
        return note_merge(xlsx, xml_attribute(attributes, "ref"), xml->source->error);
    }
    if (strcmp(name, "row") == 0) {
        uint64_t row = 0;
        bool numbered =
            span_to_unsigned(xml_attribute(attributes, "r"), &row) && row <= MAX_SEGMENTS;
        xlsx->at.row = numbered ? (size_t)row : xlsx->at.row + 1;
        xlsx->next_column = 0;
    }
    xlsx->has_formula |= strcmp(name, "f") == 0;
    return start_text(xml, name, attributes);
}

static bool read_value(Xlsx *xlsx, Xml *xml, Span *text) {
    Span value = span_trim(buffer_span(&xml->text));
    uint64_t index = 0;
    if (xlsx->kind == CELL_TEXT) {
        return keep_text(xml, &xlsx->scratch, text);
    }
    if (!value.size) {
        /* A program wrote the formula, and no spreadsheet has worked it out. */
        *text = span_of(xlsx->has_formula ? "#FORMULA!" : "");
    } else if (xlsx->kind == CELL_NUMBER) {
        buffer_clear(&xlsx->scratch);
        add_formatted_number(value, xlsx->code, xlsx->from_1904, &xlsx->scratch);
        return source_keep(xml->source, &xlsx->scratch, text);
    } else if (xlsx->kind == CELL_BOOLEAN) {
        *text = span_of(span_is(value, "0") || span_is(value, "false") ? "FALSE" : "TRUE");
    } else if (span_to_unsigned(value, &index) && index < xlsx->strings.count) {
        *text = xlsx->strings.items[index];
    } else {
        return refuse_cell(xlsx, "refers to a text that is not there");
    }
    return true;
}

static bool end_in_sheet(Xml *xml, const char *name) {
    Xlsx *xlsx = xml->context;
    xml->collecting = false;
    if (strcmp(name, "c") != 0) {
        return true;
    }
    SheetCell cell = {.at = xlsx->at};
    bool ok = read_value(xlsx, xml, &cell.text) &&
              (!trim_white_space(cell.text).size || ARRAY_PUSH(xlsx->sheet->cells, cell) ||
               fail_memory(xml->source->error));
    xml->done = xlsx->sheet->cells.count >= xlsx->most_cells;
    return ok;
}

static bool load_sheet(Workbook *book, Sheet *sheet, size_t most) {
    Xlsx *xlsx = book->context;
    sheet->cells.count = 0;
    xlsx->sheet = sheet;
    xlsx->most_cells = most;
    xlsx->at.row = xlsx->next_column = 0;
    return walk_part(xlsx, sheet->part, true, start_in_sheet, end_in_sheet);
}

bool read_xlsx(Source *source) {
    Xlsx xlsx = {.book = {.noun = "sheet", .load = load_sheet, .context = &xlsx},
                 .main_part = "xl/workbook.xml",
                 .strings_part = "xl/sharedStrings.xml",
                 .styles_part = "xl/styles.xml"};
    bool ok = archive_open(&xlsx.book.archive, source) && read_relationships(&xlsx, span_of(""));
    const char *main_part = xlsx.main_part;
    ok = ok && read_relationships(&xlsx, span_of(main_part)) &&
         walk_part(&xlsx, main_part, true, start_in_main_part, NULL) &&
         walk_part(&xlsx, xlsx.strings_part, false, start_text, end_in_strings) &&
         walk_part(&xlsx, xlsx.styles_part, false, start_style, NULL) &&
         source_describe(source, "xlsx") && workbook_read(&xlsx.book);
    workbook_free(&xlsx.book);
    buffer_free(&xlsx.scratch);
    span_map_free(&xlsx.targets);
    span_map_free(&xlsx.codes);
    free(xlsx.strings.items);
    free(xlsx.styles.items);
    return ok;
}

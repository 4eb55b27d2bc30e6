/* Word's .docx as it reads with its tracked changes accepted: its paragraphs as plain lines, or one
   of its tables. ECMA-376, part 1, describes runs (17.3), revisions (17.13) and fields (17.16). */
#include "read/formats/office/office.h"
#include "read/formats/readers.h"
#include "read/tabular/names.h"
#include "read/times.h"
#include "text/utf8.h"
#include "text/words.h"

#include <stdio.h>

/* For --sheet, beside the tables' numbers. */
static const char PARAGRAPHS[] = "paragraphs";

typedef struct {
    Workbook book;
    bool in_run, hidden, is_placeholder;
    uint64_t fields;  /* a bit for each open field, set until its code ends and its result starts */
    Buffer lines;     /* the paragraphs outside tables */
    Buffer boxes;     /* those of the open paragraph's text boxes, which follow it */
    size_t box_start; /* in the walk's text */
    size_t box_depth, table_depth;
    size_t headings, table_words;
    bool in_properties, in_row_properties;
    bool is_heading, mark_deleted, row_deleted;
    Address at;
    size_t cell_width;
} WordDocument;

/* Word for the web writes "document2.xml". */
static Span main_part(const Source *source) {
    return archive_find(source->text, "word/document", ".xml");
}

bool looks_like_docx(const Source *source) {
    return main_part(source).size > 0;
}

/* What was deleted or moved away, tab stops, readings above the text, and the copy of a text box
   for older programs. Earlier formatting is in elements that end in "Change". */
static const char SKIPPED[] = "del movefrom tabs rt fallback";

/* A break is a space, except after a heading such as "Ana 0:05", which keeps its own line. */
static void add_break(Buffer *text) {
    Span line = span_trim(buffer_span(text));
    size_t from = line.size;
    while (from && (is_digit(line.data[from - 1]) || line.data[from - 1] == ':')) {
        from--;
    }
    Span last = span_slice(line, from, line.size);
    double time = 0;
    buffer_add_byte(text, span_has(last, ':') && parse_time(last, &time) ? '\n' : ' ');
}

static void follow_field(WordDocument *document, Span type) {
    if (span_is(type, "begin")) {
        document->fields = document->fields << 1 | 1;
    } else {
        document->fields =
            span_is(type, "end") ? document->fields >> 1 : document->fields & ~(uint64_t)1;
    }
}

static void start_content(Xml *xml, Span name, const char **attributes) {
    if (span_is(name, "t")) {
        xml->collecting = true;
    } else if (place_in_list("tab ptab", name)) {
        buffer_add_byte(&xml->text, '\t');
    } else if (place_in_list("br cr", name)) {
        add_break(&xml->text);
    } else if (span_is(name, "noBreakHyphen")) {
        buffer_add_byte(&xml->text, '-');
    } else if (span_is(name, "sym")) {
        Span code = xml_attribute(attributes, "char");
        uint32_t character = code.size == 4 ? parse_hex(code, 0, 4) : 0;
        if (character >= ' ' && character <= 0xFFFD && is_text_character(character)) {
            utf8_add(&xml->text, character);
        }
    }
}

/* Gathers the text of runs in the walk's `text`, and skips what is not the document's own. */
static bool follow_runs(WordDocument *document, Xml *xml, Span name, const char **attributes) {
    if (place_in_list(SKIPPED, name) || span_ends_with(name, "Change") ||
        (document->is_placeholder && span_is(name, "sdtContent"))) {
        xml_skip(xml);
    } else if (place_in_list("r p", name)) {
        document->in_run = span_is(name, "r");
        document->hidden = false;
    } else if (span_is(name, "vanish")) {
        document->hidden =
            document->in_run && !place_in_list("0 false off", xml_attribute(attributes, "val"));
    } else if (span_is(name, "showingPlcHdr")) {
        document->is_placeholder = true;
    } else if (span_is(name, "fldChar")) {
        follow_field(document, xml_attribute(attributes, "fldCharType"));
    } else if (!document->hidden && !document->fields) {
        start_content(xml, name, attributes);
    }
    return !span_is(name, "altChunk") ||
           fail_source(
               xml->source, 0,
               "the document embeds text in another format; open it in Word and save it again");
}

static size_t count_in(const char **attributes) {
    uint64_t count = 0;
    return span_to_unsigned(xml_attribute(attributes, "val"), &count) && count <= MAX_COLUMNS
               ? (size_t)count
               : 1;
}

/* A table inside a cell or a text box is only text. */
static bool in_own_table(const WordDocument *document) {
    return document->table_depth == 1 && !document->box_depth;
}

static bool start_in_table(WordDocument *document, Span name, const char **attributes) {
    if (span_is(name, "tbl")) {
        char number[32];
        snprintf(number, sizeof number, "%zu", document->book.sheets.count + 1);
        document->at.row = 0;
        document->row_deleted = false;
        return workbook_add_sheet(&document->book, span_of(number), false, NULL);
    }
    if (span_is(name, "tr")) {
        document->at = (Address){0, document->at.row + !document->row_deleted};
        document->row_deleted = false;
    } else if (span_is(name, "gridBefore")) {
        document->at.column = count_in(attributes);
    } else if (span_is(name, "tc") || span_is(name, "gridSpan")) {
        document->cell_width = count_in(attributes);
    } else if (span_is(name, "vMerge") && document->at.row &&
               !span_is(xml_attribute(attributes, "val"), "restart")) {
        Address above = {document->at.column, document->at.row - 1};
        return workbook_add_cell(&document->book, (SheetCell){.at = above, .rows_below = 1});
    }
    return true;
}

static bool on_start(Xml *xml, const char *element, const char **attributes) {
    WordDocument *document = xml->context;
    Span name = span_of(element);
    if (span_is(name, "txbxContent") && !document->box_depth++) {
        document->box_start = xml->text.size;
    }
    if (!document->box_depth) {
        Span style = span_is(name, "pStyle") ? xml_attribute(attributes, "val") : (Span){0};
        bool deletes = place_in_list("del movefrom", name);
        document->table_depth += span_is(name, "tbl");
        document->in_properties |= span_is(name, "pPr");
        document->in_row_properties |= span_is(name, "trPr");
        document->mark_deleted |= deletes && document->in_properties;
        document->row_deleted |= deletes && document->in_row_properties && in_own_table(document);
        document->is_heading |=
            span_starts_with(style, "Heading") || place_in_list("title subtitle", style);
    }
    return follow_runs(document, xml, name, attributes) &&
           (!in_own_table(document) || start_in_table(document, name, attributes));
}

/* Blank paragraphs only make room on the page. */
static void add_line(Buffer *lines, Span text) {
    text = trim_white_space(text);
    buffer_add(lines, text);
    buffer_add_text(lines, text.size ? "\n" : "");
}

/* Where its mark is deleted, a paragraph runs on into the next. */
static void end_paragraph(WordDocument *document, Buffer *text) {
    if (document->box_depth) {
        add_line(&document->boxes, span_slice(buffer_span(text), document->box_start, text->size));
        text->size = document->box_start;
        return;
    }
    if (!document->mark_deleted) {
        bool skipped = document->is_heading && !document->table_depth;
        document->headings += skipped && text->size;
        text->size = skipped ? 0 : text->size;
        buffer_add_byte(text, '\n');
        buffer_add(text, buffer_span(&document->boxes));
        buffer_clear(&document->boxes);
    }
    if (!document->mark_deleted && !document->table_depth) {
        add_line(&document->lines, buffer_span(text));
        buffer_clear(text);
    }
    document->is_heading = document->mark_deleted = false;
}

static bool end_cell(WordDocument *document, Xml *xml) {
    SheetCell cell = {.at = document->at};
    bool ok = document->row_deleted || (source_keep(xml->source, &xml->text, &cell.text) &&
                                        workbook_add_cell(&document->book, cell));
    document->table_words += count_words(cell.text);
    document->at.column += document->cell_width;
    buffer_clear(&xml->text);
    return ok;
}

/* A table that starts with the same header as the one before goes on with it. */
static bool join_tables(Workbook *book) {
    Sheet *table = last_sheet(book);
    if (book->sheets.count == 1 || !table->cells.count || !table[-1].cells.count) {
        return true;
    }
    Sheet *before = table - 1;
    const SheetCell *cells = table->cells.items;
    for (size_t i = 0; i < table->cells.count && cells[i].at.row == cells[0].at.row; i++) {
        if (i == before->cells.count || !span_equal(cells[i].text, before->cells.items[i].text)) {
            return true;
        }
    }
    size_t rows = before->cells.items[before->cells.count - 1].at.row + 1;
    for (size_t i = 0; i < table->cells.count; i++) {
        SheetCell cell = cells[i];
        cell.at.row += rows;
        if (!ARRAY_PUSH(before->cells, cell)) {
            return fail_memory(book->archive.source->error);
        }
    }
    free(table->cells.items);
    book->sheets.count--;
    return true;
}

static bool on_end(Xml *xml, const char *element) {
    WordDocument *document = xml->context;
    Span name = span_of(element);
    xml->collecting = false;
    document->is_placeholder &= !span_is(name, "sdt");
    document->in_properties &= !span_is(name, "pPr");
    document->in_row_properties &= !span_is(name, "trPr");
    document->box_depth -= span_is(name, "txbxContent");
    if (span_is(name, "p")) {
        end_paragraph(document, &xml->text);
    } else if (span_is(name, "body")) {
        add_line(&document->lines, buffer_span(&xml->text));
    } else if (span_is(name, "tbl") && !document->box_depth && !--document->table_depth) {
        return join_tables(&document->book);
    }
    return !span_is(name, "tc") || !in_own_table(document) || end_cell(document, xml);
}

static bool open_document(WordDocument *document, Source *source) {
    Xml xml = {.context = document, .start = on_start, .end = on_end};
    Span part = main_part(source);
    return source_own(source, &part) && archive_open(&document->book.archive, source) &&
           archive_walk(&document->book.archive, part.data, true, &xml) &&
           buffer_check(&document->boxes, source->error) &&
           buffer_check(&document->lines, source->error);
}

static void close_document(WordDocument *document) {
    workbook_free(&document->book);
    buffer_free(&document->lines);
    buffer_free(&document->boxes);
}

static bool take_paragraphs(const WordDocument *document, Source *source) {
    size_t headings = document->headings;
    return source_keep(source, &document->lines, &source->text) &&
           source_describe(source, "Word's paragraphs") &&
           (!headings ||
            source_describe(source, " without %zu heading%s", headings, plural(headings))) &&
           source_describe(source, ", as ");
}

static bool has_header(const Workbook *book, const ReadOptions *options) {
    for (size_t table = 0; table < book->sheets.count; table++) {
        const Sheet *sheet = &book->sheets.items[table];
        for (size_t i = 0; i < sheet->cells.count; i++) {
            SheetCell cell = sheet->cells.items[i];
            if (cell.at.row == 1 && names_text(trim_white_space(cell.text), options)) {
                return true;
            }
        }
    }
    return false;
}

/* A table whose header names the text is the transcript. Otherwise the longer of the two may be. */
static bool prefers_tables(const WordDocument *document, Source *source) {
    const char *sheet = source->options->sheet;
    size_t words = count_words(buffer_span(&document->lines));
    if (!document->table_words || sheet) {
        return document->table_words && !span_is(span_of(sheet), PARAGRAPHS);
    }
    if (!words || has_header(&document->book, source->options)) {
        return true;
    }
    bool tables = document->table_words > words;
    Error question;
    fail_input(&question, source->path, 0,
               "cannot tell whether the paragraphs or a table hold the transcript");
    /* The reading that is taken comes first. */
    const char *choices[] = {PARAGRAPHS, "1"};
    Excerpt start = excerpt(buffer_span(&document->lines));
    const char *samples[] = {start.text, "the first table"};
    offer_source(source, &question, "sheet", span_of(choices[tables]), "%s", samples[tables]);
    offer_source(source, &question, "sheet", span_of(choices[!tables]), "%s", samples[!tables]);
    report_ambiguity(source->listener, &question, words + document->table_words);
    return tables;
}

bool read_docx(Source *source) {
    WordDocument document = {.book.noun = "table"};
    bool ok = open_document(&document, source);
    if (ok && prefers_tables(&document, source)) {
        ok = source_describe(source, "Word") && workbook_read(&document.book);
    } else {
        ok = ok && take_paragraphs(&document, source) && read_headerless(source);
        source->corpus->format = strcmp(source->corpus->format, "kaldi") == 0 ? "kaldi" : "docx";
    }
    close_document(&document);
    return ok;
}

bool docx_take_paragraphs(Source *source) {
    WordDocument document = {.book.noun = "table"};
    bool ok = open_document(&document, source) && take_paragraphs(&document, source);
    close_document(&document);
    return ok;
}

/* Word's .docx: its paragraphs as plain lines, or one of its tables. */
#include "read/formats/office/docx.h"

#include "read/formats/office/cell_list.h"
#include "read/formats/office/docx_text.h"
#include "read/formats/readers.h"
#include "text/words.h"

#include <stdio.h>

/* For --sheet, beside the tables' numbers. */
static const char PARAGRAPHS[] = "paragraphs";

typedef struct {
    CellList list;
    WordRuns runs;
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
        snprintf(number, sizeof number, "%zu", document->list.starts.count + 1);
        document->at.row = 0;
        document->row_deleted = false;
        return cell_list_start_sheet(&document->list, span_of(number), false);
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
        return cell_list_add(&document->list, (ListedCell){.at = above, .rows_below = 1});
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
    return word_runs_start(&document->runs, xml, name, attributes) &&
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
    ListedCell cell = {.at = document->at};
    bool ok = document->row_deleted || (source_keep(xml->source, &xml->text, &cell.text) &&
                                        cell_list_add(&document->list, cell));
    document->table_words += count_words(cell.text);
    document->at.column += document->cell_width;
    buffer_clear(&xml->text);
    return ok;
}

/* A table that starts with the same header as the one before goes on with it. */
static void join_tables(WordDocument *document) {
    CellList *list = &document->list;
    size_t count = list->starts.count;
    size_t from = list->starts.items[count - 1];
    size_t before = count > 1 ? list->starts.items[count - 2] : from;
    ListedCell *cells = list->cells.items;
    bool same = before < from && from < list->cells.count;
    for (size_t i = 0;
         same && from + i < list->cells.count && cells[from + i].at.row == cells[from].at.row;
         i++) {
        same = span_equal(cells[from + i].text, cells[before + i].text);
    }
    for (size_t i = from; same && i < list->cells.count; i++) {
        cells[i].at.row += cells[from - 1].at.row + 1;
    }
    list->starts.count = list->sheets.list.count = count - same;
}

static bool on_end(Xml *xml, const char *element) {
    WordDocument *document = xml->context;
    Span name = span_of(element);
    word_runs_end(&document->runs, xml, name);
    document->in_properties &= !span_is(name, "pPr");
    document->in_row_properties &= !span_is(name, "trPr");
    document->box_depth -= span_is(name, "txbxContent");
    if (span_is(name, "p")) {
        end_paragraph(document, &xml->text);
    } else if (span_is(name, "body")) {
        add_line(&document->lines, buffer_span(&xml->text));
    } else if (span_is(name, "tbl") && !document->box_depth && !--document->table_depth) {
        join_tables(document);
    }
    return !span_is(name, "tc") || !in_own_table(document) || end_cell(document, xml);
}

static bool open_document(WordDocument *document, Source *source) {
    Xml xml = {.context = document, .start = on_start, .end = on_end};
    const char *part = arena_copy(&source->corpus->arena, main_part(source));
    return (part || fail_memory(source->error)) &&
           cell_list_open(&document->list, source, "table") &&
           archive_walk(&document->list.archive, part, true, &xml) &&
           buffer_check(&document->boxes, source->error) &&
           buffer_check(&document->lines, source->error);
}

static void close_document(WordDocument *document) {
    cell_list_close(&document->list);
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

static bool has_header(const CellList *list, const ReadOptions *options) {
    for (size_t i = 0; i < list->cells.count; i++) {
        if (list->cells.items[i].at.row == 1 &&
            names_text(trim_white_space(list->cells.items[i].text), options)) {
            return true;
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
    if (!words || has_header(&document->list, source->options)) {
        return true;
    }
    bool tables = document->table_words > words;
    Error question;
    fail_input(&question, source->path, 0,
               "cannot tell whether the paragraphs or a table hold the transcript");
    for (int i = 0; i < 2; i++) {
        if (tables == !i) {
            offer_source(source, &question, "sheet", span_of("1"), "the first table");
        } else {
            offer_source(source, &question, "sheet", span_of(PARAGRAPHS), "%s",
                         excerpt(buffer_span(&document->lines)).text);
        }
    }
    raise_doubt(source->listener, &question, words + document->table_words);
    return tables;
}

bool read_docx(Source *source) {
    WordDocument document = {0};
    bool ok = open_document(&document, source);
    if (ok && prefers_tables(&document, source)) {
        ok = source_describe(source, "Word") && sheets_read(&document.list.sheets);
    } else {
        ok = ok && take_paragraphs(&document, source) && read_headerless(source);
        source->corpus->format = strcmp(source->corpus->format, "kaldi") == 0 ? "kaldi" : "docx";
    }
    close_document(&document);
    return ok;
}

bool docx_take_paragraphs(Source *source) {
    WordDocument document = {0};
    bool ok = open_document(&document, source) && take_paragraphs(&document, source);
    close_document(&document);
    return ok;
}

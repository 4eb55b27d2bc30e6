/* A spreadsheet turns the id 007 into 7, and 1-2 into a date. So a row is found by its id and its
   copy of the reference together. */
#include "api/input.h"

#include "base/file.h"
#include "corpus/index.h"
#include "report/csv/csv.h"
#include "text/utf8.h"
#include "text/words.h"

enum { QUOTED_ID_LENGTH = 80 };

/* A pipe gives its bytes only once. */
static bool can_look_ahead(const Argument *argument) {
    return argument->kind == ARGUMENT_BYTES ||
           (argument->kind == ARGUMENT_TEXT && path_is_file(argument->name));
}

/* Fails only when memory runs out. */
static bool look_ahead(const Argument *argument, ReadOptions options, bool *is_sheet,
                       Error *error) {
    Corpus corpus = {0};
    Error failure = {.status = STATUS_OK};
    options.inspecting = true;
    *is_sheet =
        (argument->kind == ARGUMENT_BYTES
             ? read_corpus_bytes(argument->name, argument->bytes, &options, &corpus, NULL, &failure)
             : read_corpus(argument->name, &options, &corpus, NULL, &failure)) &&
        corpus_column(&corpus, span_of(SHEET_ID)) &&
        corpus_column(&corpus, span_of(SHEET_REFERENCE)) &&
        corpus_column(&corpus, span_of(SHEET_DRAFT));
    corpus_free(&corpus);
    return failure.status != STATUS_NO_MEMORY || fail_memory(error);
}

bool sample_sheet_read(Call *call, const Argument *argument, const ReadOptions *options,
                       Corpus *corpus, bool *is_sheet) {
    ReadOptions own = {.side = SIDE_HYPOTHESIS,
                       .id_column = "none",
                       .start_column = "none",
                       .end_column = "none",
                       .text_column = SHEET_TEXT,
                       .threads = options->threads};
    *is_sheet = false;
    bool ok = !can_look_ahead(argument) || look_ahead(argument, own, is_sheet, call->error);
    /* It may have been saved in a legacy encoding, or in a workbook with other sheets. */
    if (ok && !*is_sheet && (options->encoding || options->sheet) && can_look_ahead(argument)) {
        own.encoding = options->encoding;
        own.sheet = options->sheet;
        ok = look_ahead(argument, own, is_sheet, call->error);
    }
    return ok && call_read_corpus(call, argument, *is_sheet ? &own : options, corpus);
}

/* Without the ' that keeps a spreadsheet from taking the text for a formula. */
static Span unguarded(Span cell) {
    return span_starts_with(cell, "'") && csv_needs_guard(cell) ? span_slice(cell, 1, cell.size)
                                                                : cell;
}

static bool contains(Span text, Span part) {
    for (size_t at = 0; at + part.size <= text.size; at++) {
        if (span_equal(span_slice(text, at, at + part.size), part)) {
            return true;
        }
    }
    return false;
}

/* The reference may have been mended since, and a spreadsheet may have made a cell a number or an
   error. A single word therefore tells nothing. */
static bool resembles(Span copy, Span text) {
    size_t words = 0;
    size_t found = 0;
    for (Span word; next_word(&copy, &word); words++) {
        found += contains(text, word);
    }
    return words <= 1 || 2 * found >= words;
}

static bool is_same_number(Span a, Span b) {
    double numbers[2];
    return span_to_double(a, &numbers[0]) && span_to_double(b, &numbers[1]) &&
           numbers[0] == numbers[1];
}

/* The reference's row for an id and a copy of its text, or NOT_FOUND. Of several with that text and
   other ids any will do, since the text that was typed is right for each. */
static uint32_t find_row(const Corpus *reference, const IdIndex *index, const Join *join, Span id,
                         Span copy) {
    const Segment *segments = reference->segments.items;
    uint32_t named = id_index_find(index, id);
    if (named != NOT_FOUND && !join->texts[named].data &&
        same_words(copy, segment_text(&segments[named]))) {
        return named;
    }
    uint32_t alike = NOT_FOUND;
    for (uint32_t row = 0; copy.size && row < reference->segments.count; row++) {
        if (!join->texts[row].data && same_words(copy, segment_text(&segments[row]))) {
            if (is_same_number(id, segment_id(&segments[row]))) {
                return row;
            }
            alike = alike == NOT_FOUND ? row : alike;
        }
    }
    return alike == NOT_FOUND && named != NOT_FOUND &&
                   resembles(copy, segment_text(&segments[named]))
               ? named
               : alike;
}

static bool join_rows(const Corpus *reference, const Corpus *sheet, const IdIndex *index,
                      Join *join, size_t *filled, Error *error) {
    const Column *ids = corpus_column(sheet, span_of(SHEET_ID));
    const Column *copies = corpus_column(sheet, span_of(SHEET_REFERENCE));
    for (size_t i = 0; i < sheet->segments.count; i++) {
        Segment segment = sheet->segments.items[i];
        if (!count_words(segment_text(&segment))) {
            continue;
        }
        ++*filled;
        Span id = ids->values[i].data ? unguarded(ids->values[i]) : span_of("");
        uint32_t row = find_row(reference, index, join, id, unguarded(copies->values[i]));
        segment.id = id.data;
        segment.id_size = (uint32_t)id.size;
        if (row == NOT_FOUND) {
            if (!ARRAY_PUSH(join->extra, segment)) {
                return fail_memory(error);
            }
        } else if (join->texts[row].data) {
            return fail_input(error, sheet->name, segment.line,
                              "the segment '%.*s' has a text in an earlier row too; keep one",
                              SPAN_ARGS(utf8_head(id, QUOTED_ID_LENGTH)));
        } else {
            join->texts[row] = unguarded(segment_text(&segment));
            join->excluded += !corpus_keeps(reference, row);
        }
    }
    return true;
}

/* Excel's plain "CSV" writes a question mark for each letter that the system's code page lacks. */
static bool has_lost_its_letters(const Corpus *sheet) {
    size_t filled = 0;
    size_t lost = 0;
    size_t marks = 0;
    size_t others = 0;
    for (size_t i = 0; i < sheet->segments.count; i++) {
        Span text = segment_text(&sheet->segments.items[i]);
        filled += text.size > 0;
        lost += contains(text, span_of("???"));
        for (size_t at = 0; at < text.size; at++) {
            marks += text.data[at] == '?';
            others += text.data[at] != '?' && text.data[at] != ' ';
        }
    }
    return 2 * lost > filled || marks > others;
}

bool sample_sheet_join(const Corpus *reference, const Corpus *sheet, Join *join, Error *error) {
    if (has_lost_its_letters(sheet)) {
        return fail_input(error, sheet->name, 0,
                          "its texts have question marks in place of their letters; if the "
                          "spreadsheet is still open, save it as CSV UTF-8 or as a workbook");
    }
    size_t count = reference->segments.count;
    size_t filled = 0;
    IdIndex index = {0};
    join->method = JOIN_BY_ID;
    bool ok = ((join->texts = array_new(count, sizeof *join->texts)) &&
               id_index_start(&index, reference->segments.items, count, false)) ||
              fail_memory(error);
    if (ok) {
        id_index_add(&index, 0, count);
    }
    ok = ok && join_rows(reference, sheet, &index, join, &filled, error);
    id_index_free(&index);
    if (!ok || join->extra.count < filled) {
        return ok;
    }
    return fail_input(error, sheet->name, 0, "%s",
                      filled ? "this sheet was drawn from another reference: none of its rows has "
                               "the text of a segment of this one"
                             : "no row of this sheet has a text yet; write what was said in the "
                               "column '" SHEET_TEXT "', in the recogniser's script");
}

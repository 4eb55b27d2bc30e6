/* Finding the pairs, and refusing what evidently is none. */
#include "api/commands/learn_input.h"

#include "api/sample_sheet.h"
#include "api/transcript.h"
#include "join/join.h"
#include "read/source.h"
#include "read/tabular/names.h"
#include "reference/frozen.h"
#include "text/utf8.h"
#include "text/words.h"

/* Phones are over twice as many as words, and mostly of one or two characters. */
enum { ODD_WORD_RATIO = 2, LONGEST_PHONE = 2 };
static const double MOSTLY = 0.8;

/* So many rows of a sheet, and such a share of them, are not all right by chance. */
enum { FEWEST_COPIED_ROWS = 5 };
static const double NEARLY_ALL = 0.9;

#define UNCORRECTED "a profile that is learned from uncorrected output forgives most of its errors"

/* Phones have a space between them, and words a |, a # or more than one space. */
static bool join_phones(Corpus *corpus, Error *error) {
    for (size_t i = 0; i < corpus->segments.count; i++) {
        Segment *segment = &corpus->segments.items[i];
        Span phones = segment_text(segment);
        char *joined = arena_allocate(&corpus->arena, phones.size + 1);
        if (!joined) {
            return fail_memory(error);
        }
        const char *end = phones.data;
        size_t size = 0;
        for (Span phone; next_word(&phones, &phone); end = phone.data + phone.size) {
            bool is_break = span_is(phone, "|") || span_is(phone, "#");
            if (is_break || utf8_length((Span){end, (size_t)(phone.data - end)}) > 1) {
                joined[size++] = ' ';
            }
            memcpy(joined + size, phone.data, is_break ? 0 : phone.size);
            size += is_break ? 0 : phone.size;
        }
        segment->text = joined;
        segment->text_size = (uint32_t)size;
    }
    return true;
}

/* Two writings of the same speech have about as many words, unless one does not space them. Phones
   are then told from words by their length. */
static bool check_phones(Call *call, const ParallelText *text) {
    size_t written = 0;
    size_t phones = 0;
    size_t heard = 0;
    for (size_t i = 0; i < text->segments.count; i++) {
        const ParallelSegment *segment = &text->segments.items[i];
        Span rest = segment->fate == PAIR_USED ? segment->reference : span_of("");
        for (Span word; next_word(&rest, &word); written++) {
            phones += utf8_length(word) <= LONGEST_PHONE;
        }
        heard += segment->fate == PAIR_USED ? count_words(segment->hypothesis) : 0;
    }
    bool given = call->settings.phones;
    if (given ? heard <= ODD_WORD_RATIO * written
              : written <= ODD_WORD_RATIO * heard || (double)phones < MOSTLY * (double)written) {
        return true;
    }
    fail_input(call->error, call->arguments[0].name, 0,
               "it has %zu word%s where the other side has %zu; %s", written, plural(written),
               heard,
               given ? "under --phones, words need a |, a # or two spaces between them"
                     : "its spaces seem to stand between phones");
    if (!given) {
        error_offer(call->error, "phones", span_of(""), "a |, a # or two spaces end a word");
    }
    return false;
}

static bool read_reference(Call *call, Reference *reference) {
    const Argument *argument = &call->arguments[0];
    FolderKind kind = FOLDER_OTHER;
    if (argument->kind == ARGUMENT_TEXT && !folder_kind(argument->name, &kind, call->error)) {
        return false;
    }
    if (kind != FOLDER_FROZEN) {
        return call_read_corpus(call, argument, &call->settings.reading[SIDE_REFERENCE],
                                &reference->corpus);
    }
    Profile *stored = NULL;
    bool ok = frozen_open(argument->name, NULL, reference, &stored, call->error) &&
              call_note_inputs(call, &reference->corpus.files);
    profile_free(stored);
    return ok;
}

/* Whether nearly all `rows` that have both a text and a value in the column have the same. */
static bool copies_column(const Corpus *sheet, const char *name, size_t *copied, size_t *rows) {
    const Column *column = corpus_column(sheet, span_of(name));
    *copied = *rows = 0;
    for (size_t row = 0; row < sheet->segments.count; row++) {
        Span text = span_trim(segment_text(&sheet->segments.items[row]));
        Span other = span_trim(column->values[row]);
        *rows += text.size && other.size;
        *copied += text.size && span_equal(text, other);
    }
    return *rows >= FEWEST_COPIED_ROWS && (double)*copied >= NEARLY_ALL * (double)*rows;
}

/* A spreadsheet writes ? for each letter that the encoding of its plain CSV lacks. */
static bool lost_its_letters(const Corpus *sheet) {
    size_t signs = 0;
    size_t others = 0;
    for (size_t row = 0; row < sheet->segments.count; row++) {
        Span text = segment_text(&sheet->segments.items[row]);
        for (size_t at = 0; at < text.size; at++) {
            signs += text.data[at] == '?';
            others += text.data[at] != '?' && text.data[at] != ' ';
        }
    }
    return signs > others;
}

static bool check_sheet(const Corpus *sheet, Error *error) {
    size_t copied = 0;
    size_t rows = 0;
    if (lost_its_letters(sheet)) {
        return fail_input(error, sheet->name, 0,
                          "the text is mostly question marks, as when a spreadsheet saves letters "
                          "that its encoding lacks; save it again as CSV UTF-8, or as a workbook");
    }
    if (copies_column(sheet, SHEET_REFERENCE, &copied, &rows)) {
        return fail_input(error, sheet->name, 0,
                          "the text is the reference itself in %zu of %zu rows; write it in the "
                          "recogniser's script",
                          copied, rows);
    }
    return !copies_column(sheet, SHEET_DRAFT, &copied, &rows) ||
           fail_input(
               error, sheet->name, 0,
               "the text is the recogniser's draft, unchanged, in %zu of %zu rows, and " UNCORRECTED
               "; correct each row, or empty the column '" SHEET_DRAFT
               "' if you have checked them all",
               copied, rows);
}

/* The options call the pairs' side the hypothesis, so a column of that name tells nothing. */
static bool check_origin(const Corpus *pairs, Error *error) {
    Span column = span_of(pairs->text_column);
    if (column_meaning(column).role == ROLE_HYPOTHESIS &&
        !span_is_ignoring_ascii_case(span_slice(column, 0, strlen("hyp")), "hyp")) {
        return fail_input(
            error, pairs->name, 0,
            "the column '%s' is named as a recogniser's output is, and " UNCORRECTED
            "; name a column of correct text with --hyp-text-column, rename this one "
            "if you have corrected it, or draw a sheet to correct with `orthofold sample`",
            pairs->text_column);
    }
    return !place_in_list("whisper ctm icefall hf-log", span_of(pairs->format)) ||
           fail_input(error, pairs->name, 0,
                      "this is a recogniser's file (%s), and " UNCORRECTED
                      "; draw a sheet to correct with `orthofold sample`",
                      pairs->format);
}

static bool join_pairs(Call *call, const Corpus *reference, Corpus *pairs, Join *join) {
    const Settings *settings = &call->settings;
    bool is_sheet = false;
    if (!sample_sheet_read(call, &(Argument){.name = settings->pairs},
                           &settings->reading[SIDE_HYPOTHESIS], pairs, &is_sheet)) {
        return false;
    }
    return is_sheet ? check_sheet(pairs, call->error) &&
                          sample_sheet_join(reference, pairs, join, call->error)
                    : check_origin(pairs, call->error) &&
                          corpus_join(reference, pairs, (JoinOptions){.threads = settings->threads},
                                      join, &call->listener, call->error) &&
                          call_settle_doubts(call, reference);
}

/* A segment that the pairs lack is no pair, and no fault. */
static bool add_joined(Call *call, const Corpus *reference, const Join *join,
                       const Conventions *conventions, Lesson *lesson) {
    Buffer scratch = {0};
    size_t rows = reference->segments.count;
    bool ok = true;
    for (size_t i = 0; ok && i < rows + join->extra.count; i++) {
        const Segment *segment =
            i < rows ? &reference->segments.items[i] : &join->extra.items[i - rows];
        Span heard = i < rows ? join->texts[i] : segment_text(segment);
        if (i < rows && !(heard.data && corpus_keeps(reference, i))) {
            lesson->text.is_sample = true;
            continue;
        }
        /* A row that holds only markup was filled in all the same, and so counts as learned text.
         */
        Span nothing = span_of(heard.size ? " " : "");
        ok = remove_markup(conventions, &heard, &scratch, NULL, call->error) &&
             lesson_add(lesson, segment_id(segment), i < rows ? segment_text(segment) : span_of(""),
                        heard.size ? heard : nothing, call->error);
    }
    buffer_free(&scratch);
    return ok;
}

bool read_pairs(Call *call, const Conventions *conventions, Lesson *lesson) {
    Reference reference = {0};
    Corpus *written = &reference.corpus;
    Corpus pairs = {0};
    Join join = {0};
    bool ok = read_reference(call, &reference) && call_select(call, written, false) &&
              (!call->settings.phones || join_phones(written, call->error)) &&
              (reference.frozen || call_remove_markup(call, written)) &&
              join_pairs(call, written, &pairs, &join) &&
              add_joined(call, written, &join, conventions, lesson) &&
              lesson_prepare(lesson, call->error) && check_phones(call, &lesson->text);
    join_free(&join);
    corpus_free(&pairs);
    reference_free(&reference);
    return ok;
}

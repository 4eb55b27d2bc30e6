/* The command `learn` with --pairs: reading and checking the two writings, and writing and
   describing what was learned from them. */
#include "api/commands/commands.h"

#include "api/input.h"
#include "base/file.h"
#include "base/output.h"
#include "join/join.h"
#include "learn/pairs/learner.h"
#include "read/source.h"
#include "read/tabular/names.h"
#include "reference/frozen.h"
#include "report/json/put.h"
#include "report/text/describe.h"
#include "text/utf8.h"
#include "text/words.h"

#include <math.h>

enum { LISTED_PAIRS = 10, LISTED_ID_LENGTH = 40, ROUGH_WORDS = 500 };

/* What doubling the pairs must have taken off the WER for more to be worth gathering. */
static const double TELLING_GAIN = 0.01;

/* Under this share of the words that a base was learned from, the pairs are other ones. */
static const double FEWER_WORDS = 0.8;

static const char *const STATUS_NAMES[] = {"used", "one side is empty", "too long",
                                           "the sides differ"};

static const char MARKUP_NAME[] = "conventions.markup";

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
    size_t hypothesis = 0;
    for (size_t i = 0; i < text->segments.count; i++) {
        const ParallelSegment *segment = &text->segments.items[i];
        Span rest = segment->status == PAIR_USED ? segment->reference : span_of("");
        for (Span word; next_word(&rest, &word); written++) {
            phones += utf8_length(word) <= LONGEST_PHONE;
        }
        hypothesis += segment->status == PAIR_USED ? count_words(segment->hypothesis) : 0;
    }
    bool given = call->settings.phones;
    if (given
            ? hypothesis <= ODD_WORD_RATIO * written
            : written <= ODD_WORD_RATIO * hypothesis || (double)phones < MOSTLY * (double)written) {
        return true;
    }
    fail_input(call->error, call->arguments[0].name, 0,
               "it has %zu word%s where the other side has %zu; %s", written, plural(written),
               hypothesis,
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

static bool check_sheet(const Corpus *sheet, Error *error) {
    size_t copied = 0;
    size_t rows = 0;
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
static bool check_corrected(const Corpus *pairs, Error *error) {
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
    return is_sheet ? sample_sheet_join(reference, pairs, join, call->error) &&
                          check_sheet(pairs, call->error)
                    : check_corrected(pairs, call->error) &&
                          corpus_join(reference, pairs, (JoinOptions){.threads = settings->threads},
                                      join, &call->listener, call->error) &&
                          call_settle_ambiguities(call, reference);
}

/* The pairs may lack some segments of the reference. */
static bool add_joined(Call *call, const Corpus *reference, const Join *join,
                       const Conventions *conventions, PairLearner *learner) {
    Buffer scratch = {0};
    size_t rows = reference->segments.count;
    bool ok = true;
    for (size_t i = 0; ok && i < rows + join->extra.count; i++) {
        const Segment *segment =
            i < rows ? &reference->segments.items[i] : &join->extra.items[i - rows];
        Span hypothesis = i < rows ? join->texts[i] : segment_text(segment);
        if (i < rows && !(hypothesis.data && corpus_keeps(reference, i))) {
            learner->text.is_sample = true;
            continue;
        }
        /* A row that holds only markup was still filled in, and so counts as learned text. */
        Span nothing = span_of(hypothesis.size ? " " : "");
        ok = remove_markup(conventions, &hypothesis, &scratch, NULL, call->error) &&
             pair_learner_add(learner, segment_id(segment),
                              i < rows ? segment_text(segment) : span_of(""),
                              hypothesis.size ? hypothesis : nothing, call->error);
    }
    buffer_free(&scratch);
    return ok;
}

/* Adds the pairs to a learner that has been started, and prepares it. `conventions` may be NULL. */
static bool read_pairs(Call *call, const Conventions *conventions, PairLearner *learner) {
    Reference reference = {0};
    Corpus *written = &reference.corpus;
    Corpus pairs = {0};
    Join join = {0};
    bool ok = read_reference(call, &reference) && call_select(call, written, false) &&
              (!call->settings.phones || join_phones(written, call->error)) &&
              (reference.frozen || call_remove_markup(call, written)) &&
              join_pairs(call, written, &pairs, &join) &&
              add_joined(call, written, &join, conventions, learner) &&
              pair_learner_prepare(learner, call->error) && check_phones(call, &learner->text);
    join_free(&join);
    corpus_free(&pairs);
    reference_free(&reference);
    return ok;
}

/* The profile keeps the conventions that it was learned under: by name, or as a copy. */
static const char *name_conventions(const Call *call, const Conventions *conventions) {
    const ProfileInfo *base = call->settings.profile ? profile_info(call->scorer->profile) : NULL;
    if (!call->settings.markup && !(base && (base->literal || base->markup.name))) {
        return NULL;
    }
    return !conventions || !conventions->source ? NO_MARKUP
           : loader_is_shipped(conventions->source, conventions->heading.id)
               ? conventions->heading.id
               : MARKUP_NAME;
}

/* Whether a learned base has no corrections but those that learning again takes over. */
static bool loses_nothing(const Profile *base) {
    return base->weights.table &&
           is_as_recorded(base->learned.letters, digest_of(base->weights.table->source->content)) &&
           !base->reference_fallbacks.count && !base->hypothesis_fallbacks.count &&
           !base->examples.count && !base->info.expected_letter_count;
}

static void warn_of_base_losses(Call *call, const Draft *draft) {
    const Profile *base = draft->base;
    if (!base || !base->weights.table || draft->origin == base->model) {
        return;
    }
    if (!loses_nothing(base)) {
        warn_about(&call->listener, call->settings.profile, NULL,
                   "its steps and its fold are taken over, but no other corrections, such as "
                   "those in %s; make them again in the new profile",
                   DRAFT_FILES[DRAFT_LETTERS]);
    }
    if ((double)draft->text->words.count < FEWER_WORDS * (double)base->learned.words) {
        warn_about(&call->listener, call->settings.profile, NULL,
                   "it was learned from %s words, and the new profile from only the %s of these "
                   "pairs; give the earlier pairs too",
                   as_count(base->learned.words).text, as_count(draft->text->words.count).text);
    }
}

/* `path` is the new profile's. It may take the place of the base, whose files are then no inputs to
   be protected. */
static bool write_folder(Call *call, const Draft *draft, const Conventions *conventions,
                         const char *path) {
    const char *folder = call->settings.out;
    const Profile *base = draft->base;
    bool in_place = base && base->source->on_disk &&
                    is_same_file(path_status(base->source->place), path_status(path));
    Outputs outputs = {.inputs = &call->inputs};
    if (base && !in_place && !call_note_inputs(call, base->info.paths)) {
        return false;
    }
    bool ok =
        draft->markup != MARKUP_NAME ||
        outputs_write(&outputs, folder, MARKUP_NAME, conventions->source->content, call->error);
    for (size_t i = 0; ok && i < DRAFT_FILE_COUNT; i++) {
        ok = !draft->files[i].size || outputs_write(&outputs, folder, DRAFT_FILES[i],
                                                    buffer_span(&draft->files[i]), call->error);
    }
    const char *remedy = in_place ? "of your corrections, only those in the fold are taken over"
                                  : "it may hold your corrections, so choose a new folder, or give "
                                    "this one as --profile to learn again from its fold";
    ok = ok && (in_place && loses_nothing(base) ? outputs_commit(&outputs, call->error)
                                                : call_commit_editable(call, &outputs, remedy));
    outputs_free(&outputs);
    return ok;
}

/* Lists every skipped pair in the result and the first few in a warning. Returns their number. */
static size_t list_skipped(Call *call, const ParallelText *text) {
    cJSON *list = json_put_array(&call->json, call->result, "skipped");
    Buffer listed = {0};
    size_t count = 0;
    for (size_t i = 0; i < text->segments.count; i++) {
        const ParallelSegment *segment = &text->segments.items[i];
        if (segment->status == PAIR_USED) {
            continue;
        }
        cJSON *item = json_put_object(&call->json, list, NULL);
        json_put_span(&call->json, item, "id", segment->id);
        json_put_text(&call->json, item, "reason", STATUS_NAMES[segment->status]);
        if (count++ < LISTED_PAIRS) {
            buffer_format(&listed, "%s%.*s (%s)", count > 1 ? ", " : "",
                          SPAN_ARGS(utf8_head(segment->id, LISTED_ID_LENGTH)),
                          STATUS_NAMES[segment->status]);
        }
    }
    if (count > LISTED_PAIRS) {
        buffer_format(&listed, " and %zu more, which --json lists", count - LISTED_PAIRS);
    }
    if (count) {
        warn_about(&call->listener, call->settings.pairs, buffer_text(&listed),
                   "%zu pair%s skipped", count, plural(count));
    }
    call->json.failed |= listed.failed;
    buffer_free(&listed);
    return count;
}

static bool wants_more(const PairLearner *learner) {
    const HeldOut *figures = &learner->draft.held_out;
    return figures->words < ROUGH_WORDS || learner->half_wer - figures->wer >= TELLING_GAIN;
}

static void describe_evaluation(const PairLearner *learner, Document *document) {
    const HeldOut *figures = &learner->draft.held_out;
    if (!figures->words) {
        document_paragraph(document, "That is too little to test, so nothing says how far to trust "
                                     "it. More pairs would help: give a few thousand words.");
        return;
    }
    add_held_out(figures, &document->text);
    document_end(document, PASSAGE_PARAGRAPH);
    document_paragraph(document, "With half as many pairs the WER was %s%%. %s",
                       as_percent(learner->half_wer).text,
                       figures->words < ROUGH_WORDS
                           ? "So few words give rough figures, and more pairs would help."
                       : wants_more(learner) ? "More pairs would help."
                                             : "More pairs would help little.");
}

static void report(Call *call, const PairLearner *learner, const char *path) {
    JsonBuilder *json = &call->json;
    const Draft *draft = &learner->draft;
    warn_of_base_losses(call, draft);
    json_put_text(json, call->result, "name", draft->name);
    utf8_put_json(json, call->result, "profile", span_of(path));
    json_put_count(json, call->result, "words", draft->words);
    json_put_number(json, call->result, "margin", (double)draft->margin / COST_UNIT);
    put_held_out(json, call->result, &draft->held_out);
    json_put_number(json, call->result, "wer_with_half", learner->half_wer);
    json_put_bool(json, call->result, "more_would_help", wants_more(learner));
    size_t used = learner->text.segments.count - list_skipped(call, &learner->text);
    json_put_count(json, call->result, "segments", used);
    Document document = {0};
    document_paragraph(&document, "Learned %s@1 from %s word%s in %s pair%s.", draft->name,
                       as_count(draft->words).text, plural(draft->words), as_count(used).text,
                       plural(used));
    describe_evaluation(learner, &document);
    document_paragraph(&document,
                       "Score %s with --profile %s. Beside it, %s has each letter's readings, for "
                       "you to check and correct.",
                       learner->text.is_sample ? "the rest of the reference" : "other text", path,
                       DRAFT_FILES[DRAFT_LETTERS]);
    call_show(call, &document);
}

bool check_pairs_usage(Call *call) {
    const Settings *settings = &call->settings;
    if (!settings->pairs || !settings->out) {
        return fail_usage(call->error, "learning from pairs needs --pairs FILE, with the same "
                                       "speech in the recogniser's writing, and --out DIR");
    }
    if (!call_expect_arguments(call, 1, 1, "learn REF --pairs FILE --out DIR")) {
        return false;
    }
    if (strcmp(settings->pairs, "-") == 0 && span_is(span_of(call->arguments[0].name), "-")) {
        return fail_usage(call->error, "standard input can be read only once");
    }
    return settings->profile || !settings->model ||
           fail_usage(call->error, "--model needs the --profile that it belongs to");
}

bool learn_from_pairs(Call *call, Span name) {
    const Settings *settings = &call->settings;
    if (settings->profile &&
        !(call->scorer->profile = profile_open(settings->profile, settings->model, call->error))) {
        return false;
    }
    PairLearner learner = {0};
    char *own_name = span_copy(name);
    char *path = path_join(span_of(settings->out), DRAFT_FILES[DRAFT_PROFILE]);
    Conventions *conventions = NULL;
    bool ok = ((own_name && path) || fail_memory(call->error)) &&
              pair_learner_start(&learner, own_name,
                                 settings->profile ? call->scorer->profile : NULL, call->error) &&
              call_open_conventions(call, &conventions) && read_pairs(call, conventions, &learner);
    if (ok) {
        learner.draft.markup = name_conventions(call, conventions);
    }
    if (ok && !pair_learner_run(&learner, &call->listener, call->error)) {
        ok = call->error->status == STATUS_BAD_INPUT && !call->error->file[0] &&
             fail_input(call->error, settings->pairs, 0, "%s", call->error->message);
    }
    ok = ok && write_folder(call, &learner.draft, conventions, path);
    if (ok) {
        report(call, &learner, path);
    }
    pair_learner_free(&learner);
    free(own_name);
    free(path);
    conventions_free(conventions);
    return ok;
}

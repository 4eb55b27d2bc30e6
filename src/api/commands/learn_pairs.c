/* Reading and joining the two writings, and writing and describing what was learned from them. */
#include "api/commands/learn_pairs.h"

#include "api/markup.h"
#include "api/transcript.h"
#include "base/file.h"
#include "base/output.h"
#include "join/join.h"
#include "learn/lesson.h"
#include "report/json/summary.h"
#include "report/text/held_out.h"
#include "text/utf8.h"
#include "text/words.h"

#include <math.h>

enum { LISTED_PAIRS = 10, LISTED_ID_LENGTH = 40, ROUGH_WORDS = 500 };

/* Phones are over twice as many as words, and mostly of one or two characters. */
enum { ODD_WORD_RATIO = 2, LONGEST_PHONE = 2 };
static const double MOSTLY = 0.8;

/* What doubling the pairs must have taken off the WER for more to be worth gathering. */
static const double TELLING_GAIN = 0.01;

static const char *const FATES[] = {"used", "one side is empty", "too long", "the sides differ"};

static const char MARKUP_NAME[] = "conventions.markup";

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

static bool add_joined(Call *call, const Corpus *reference, const Join *join,
                       const Conventions *conventions, Lesson *lesson) {
    Buffer scratch = {0};
    size_t rows = reference->segments.count;
    bool ok = true;
    for (size_t i = 0; ok && i < rows + join->extra.count; i++) {
        const Segment *segment =
            i < rows ? &reference->segments.items[i] : &join->extra.items[i - rows];
        Span heard = i >= rows             ? segment_text(segment)
                     : join->texts[i].data ? join->texts[i]
                                           : span_of("");
        ok = (i < rows && !corpus_keeps(reference, i)) ||
             (remove_markup(conventions, &heard, &scratch, NULL, call->error) &&
              lesson_add(lesson, segment_id(segment),
                         i < rows ? segment_text(segment) : span_of(""), heard, call->error));
    }
    buffer_free(&scratch);
    return ok;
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

static bool read_pairs(Call *call, const Conventions *conventions, Lesson *lesson) {
    const Settings *settings = &call->settings;
    Corpus reference = {0};
    Corpus heard = {0};
    Join join = {0};
    JoinOptions options = {.threads = settings->threads};
    bool ok = call_read_corpus(call, &call->arguments[0], &settings->reading[SIDE_REFERENCE],
                               &reference) &&
              call_select(call, &reference, false) &&
              (!settings->phones || join_phones(&reference, call->error)) &&
              call_remove_markup(call, &reference) &&
              call_read_corpus(call, &(Argument){.name = settings->pairs},
                               &settings->reading[SIDE_HYPOTHESIS], &heard) &&
              corpus_join(&reference, &heard, options, &join, &call->listener, call->error) &&
              call_settle_doubts(call, &reference) &&
              add_joined(call, &reference, &join, conventions, lesson);
    join_free(&join);
    corpus_free(&heard);
    corpus_free(&reference);
    return ok;
}

/* The profile keeps the conventions that it was learned under: by name, or as a copy. */
static const char *name_conventions(const Call *call, const Conventions *conventions) {
    const ProfileInfo *base = call->settings.profile ? profile_info(call->scorer->profile) : NULL;
    if (!call->settings.markup && !(base && (base->literal || base->markup.name))) {
        return NULL;
    }
    return !conventions || !conventions->source ? NO_MARKUP
           : shelf_is_shipped(conventions->source, conventions->heading.id)
               ? conventions->heading.id
               : MARKUP_NAME;
}

static bool write_folder(Call *call, const Draft *draft, const Conventions *conventions) {
    const char *folder = call->settings.out;
    Outputs outputs = {.inputs = &call->inputs};
    bool ok =
        draft->markup != MARKUP_NAME ||
        outputs_write(&outputs, folder, MARKUP_NAME, conventions->source->content, call->error);
    for (size_t i = 0; ok && i < DRAFT_FILE_COUNT; i++) {
        ok = !draft->files[i].size || outputs_write(&outputs, folder, DRAFT_FILES[i],
                                                    buffer_span(&draft->files[i]), call->error);
    }
    ok = ok && call_commit_editable(call, &outputs,
                                    "it may hold your corrections, so choose a new folder");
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
        if (segment->fate == PAIR_USED) {
            continue;
        }
        cJSON *item = json_put_object(&call->json, list, NULL);
        json_put_span(&call->json, item, "id", segment->id);
        json_put_text(&call->json, item, "reason", FATES[segment->fate]);
        if (count++ < LISTED_PAIRS) {
            buffer_format(&listed, "%s%.*s (%s)", count > 1 ? ", " : "",
                          SPAN_ARGS(utf8_head(segment->id, LISTED_ID_LENGTH)),
                          FATES[segment->fate]);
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

static bool wants_more(const Lesson *lesson) {
    const HeldOut *figures = &lesson->draft.held_out;
    return figures->words < ROUGH_WORDS || lesson->half_wer - figures->wer >= TELLING_GAIN;
}

static void describe_trust(const Lesson *lesson, Document *document) {
    const HeldOut *figures = &lesson->draft.held_out;
    if (!figures->words) {
        document_paragraph(document, "That is too little to test, so nothing says how far to trust "
                                     "it. More pairs would help: give a few thousand words.");
        return;
    }
    Buffer text = {0};
    add_held_out(figures, &text);
    document_take_paragraph(document, &text);
    document_paragraph(
        document, "With half as many pairs the WER was %s%%. %s", as_percent(lesson->half_wer).text,
        figures->words < ROUGH_WORDS ? "So few words give rough figures, and more pairs would help."
        : wants_more(lesson)         ? "More pairs would help."
                                     : "More pairs would help little.");
}

static bool report(Call *call, const Lesson *lesson) {
    JsonBuilder *json = &call->json;
    const Draft *draft = &lesson->draft;
    char *path = path_join(span_of(call->settings.out), DRAFT_FILES[DRAFT_PROFILE]);
    if (!path) {
        return fail_memory(call->error);
    }
    json_put_text(json, call->result, "name", draft->name);
    utf8_put_json(json, call->result, "profile", span_of(path));
    json_put_count(json, call->result, "words", draft->words);
    json_put_number(json, call->result, "margin", (double)draft->margin / COST_UNIT);
    put_held_out(json, call->result, &draft->held_out);
    json_put_number(json, call->result, "wer_with_half", lesson->half_wer);
    json_put_bool(json, call->result, "more_would_help", wants_more(lesson));
    size_t used = lesson->text.segments.count - list_skipped(call, &lesson->text);
    json_put_count(json, call->result, "segments", used);
    Document document = {0};
    document_paragraph(&document, "Learned %s@1 from %s word%s in %s pair%s.", draft->name,
                       as_count(draft->words).text, plural(draft->words), as_count(used).text,
                       plural(used));
    describe_trust(lesson, &document);
    document_paragraph(&document,
                       "Score other text with --profile %s. Beside it, %s has each letter's "
                       "readings, for you to check and correct.",
                       path, DRAFT_FILES[DRAFT_LETTERS]);
    call_show(call, &document);
    free(path);
    return true;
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
    if (settings->profile && !call_open_profile(call)) {
        return false;
    }
    Lesson *lesson = calloc(1, sizeof *lesson);
    char *own_name = span_copy(name);
    Conventions *conventions = NULL;
    bool ok = ((lesson && own_name) || fail_memory(call->error)) &&
              lesson_start(lesson, own_name, settings->profile ? call->scorer->profile : NULL,
                           call->error) &&
              call_open_conventions(call, &conventions) && read_pairs(call, conventions, lesson) &&
              check_phones(call, &lesson->text);
    if (ok) {
        lesson->draft.markup = name_conventions(call, conventions);
    }
    if (ok && !lesson_learn(lesson, &call->listener, call->error)) {
        ok = call->error->status == STATUS_BAD_INPUT && !call->error->file[0] &&
             fail_input(call->error, settings->pairs, 0, "%s", call->error->message);
    }
    ok = ok && write_folder(call, &lesson->draft, conventions) && report(call, lesson);
    if (lesson) {
        lesson_free(lesson);
    }
    free(lesson);
    free(own_name);
    conventions_free(conventions);
    return ok;
}

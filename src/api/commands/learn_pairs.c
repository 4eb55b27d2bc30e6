/* Learning from pairs, and writing and describing what was learned. */
#include "api/commands/learn_pairs.h"

#include "api/commands/learn_input.h"
#include "api/markup.h"
#include "base/file.h"
#include "base/output.h"
#include "report/json/summary.h"
#include "report/text/held_out.h"
#include "text/utf8.h"

#include <math.h>

enum { LISTED_PAIRS = 10, LISTED_ID_LENGTH = 40, ROUGH_WORDS = 500 };

/* What doubling the pairs must have taken off the WER for more to be worth gathering. */
static const double TELLING_GAIN = 0.01;

/* Under this share of the words that a base was learned from, the pairs are other ones. */
static const double FEWER_WORDS = 0.8;

static const char *const FATES[] = {"used", "one side is empty", "too long", "the sides differ"};

static const char MARKUP_NAME[] = "conventions.markup";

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

static void warn_of_losses(Call *call, const Draft *draft) {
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

static void report(Call *call, const Lesson *lesson, const char *path) {
    JsonBuilder *json = &call->json;
    const Draft *draft = &lesson->draft;
    warn_of_losses(call, draft);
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
                       "Score %s with --profile %s. Beside it, %s has each letter's readings, for "
                       "you to check and correct.",
                       lesson->text.is_sample ? "the rest of the reference" : "other text", path,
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
    Lesson *lesson = calloc(1, sizeof *lesson);
    char *own_name = span_copy(name);
    char *path = path_join(span_of(settings->out), DRAFT_FILES[DRAFT_PROFILE]);
    Conventions *conventions = NULL;
    bool ok = ((lesson && own_name && path) || fail_memory(call->error)) &&
              lesson_start(lesson, own_name, settings->profile ? call->scorer->profile : NULL,
                           call->error) &&
              call_open_conventions(call, &conventions) && read_pairs(call, conventions, lesson);
    if (ok) {
        lesson->draft.markup = name_conventions(call, conventions);
    }
    if (ok && !lesson_learn(lesson, &call->listener, call->error)) {
        ok = call->error->status == STATUS_BAD_INPUT && !call->error->file[0] &&
             fail_input(call->error, settings->pairs, 0, "%s", call->error->message);
    }
    ok = ok && write_folder(call, &lesson->draft, conventions, path);
    if (ok) {
        report(call, lesson, path);
    }
    if (lesson) {
        lesson_free(lesson);
    }
    free(lesson);
    free(own_name);
    free(path);
    conventions_free(conventions);
    return ok;
}

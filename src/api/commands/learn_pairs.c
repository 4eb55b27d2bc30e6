/* Reading and joining the two writings, and writing and describing what was learned from them. */
#include "api/commands/learn_pairs.h"

#include "api/transcript.h"
#include "base/file.h"
#include "base/output.h"
#include "join/join.h"
#include "learn/lesson.h"
#include "reference/checksums.h"
#include "report/json/summary.h"
#include "report/text/held_out.h"
#include "text/utf8.h"
#include "text/words.h"

#include <math.h>

enum { LISTED_PAIRS = 10, LISTED_ID_LENGTH = 40, ROUGH_WORDS = 500, ODD_WORD_RATIO = 2 };

/* What doubling the pairs must have taken off the WER for more to be worth gathering. */
static const double TELLING_GAIN = 0.01;

static const char *const FATES[] = {"used", "one side is empty", "too long", "the sides differ"};

/* Phones have a space between them, and words a |, a # or more than one space. */
static Span join_phones(Span phones, Buffer *out) {
    const char *end = phones.data;
    buffer_clear(out);
    for (Span phone; next_word(&phones, &phone); end = phone.data + phone.size) {
        bool is_break = span_is(phone, "|") || span_is(phone, "#");
        buffer_add_repeated(out, ' ',
                            is_break || utf8_length((Span){end, (size_t)(phone.data - end)}) > 1);
        buffer_add(out, is_break ? (Span){0} : phone);
    }
    return buffer_span(out);
}

static bool add_joined(Call *call, const Corpus *reference, const Join *join, Lesson *lesson) {
    Buffer scratch[3] = {{0}};
    TagRule drops = tag_rule(call->settings.drop_tags);
    bool ok = true;
    for (size_t i = 0; ok && i < reference->segments.count; i++) {
        const Segment *segment = &reference->segments.items[i];
        Span written = segment_text(segment);
        Span heard = join->texts[i].data ? join->texts[i] : span_of("");
        if (!corpus_keeps(reference, i)) {
            continue;
        }
        written = call->settings.phones ? join_phones(written, &scratch[2]) : written;
        ok = buffer_check(&scratch[2], call->error) &&
             take_untagged(&written, drops, &scratch[0], NULL, call->error) &&
             take_untagged(&heard, drops, &scratch[1], NULL, call->error) &&
             lesson_add(lesson, segment_id(segment), written, heard, call->error);
    }
    for (size_t i = 0; ok && i < join->extra.count; i++) {
        const Segment *extra = &join->extra.items[i];
        ok = lesson_add(lesson, segment_id(extra), span_of(""), segment_text(extra), call->error);
    }
    for (size_t i = 0; i < COUNT_OF(scratch); i++) {
        buffer_free(&scratch[i]);
    }
    return ok;
}

/* Two writings of the same speech have about as many words. */
static void warn_of_phones(Call *call, const ParallelText *text) {
    size_t written = 0;
    size_t heard = 0;
    for (size_t i = 0; i < text->segments.count; i++) {
        const ParallelSegment *segment = &text->segments.items[i];
        written += segment->fate == PAIR_USED ? count_words(segment->folded) : 0;
        heard += segment->fate == PAIR_USED ? count_words(segment->hypothesis) : 0;
    }
    bool phones = call->settings.phones;
    if (phones ? heard > ODD_WORD_RATIO * written : written > ODD_WORD_RATIO * heard) {
        warn_about(&call->listener, call->arguments[0].name, NULL,
                   "it has %zu word%s where the other side has %zu; %s", written, plural(written),
                   heard,
                   phones ? "under --phones, words need a |, a # or two spaces between them"
                          : "if its spaces stand between phones, give --phones");
    }
}

static bool read_pairs(Call *call, Lesson *lesson) {
    const Settings *settings = &call->settings;
    Corpus reference = {0};
    Corpus heard = {0};
    Join join = {0};
    JoinOptions options = {.threads = settings->threads, .tags = tag_rule(settings->drop_tags)};
    bool ok = call_read_corpus(call, &call->arguments[0], &settings->reading[SIDE_REFERENCE],
                               &reference) &&
              call_select(call, &reference, false) && call_remove_markup(call, &reference) &&
              call_read_corpus(call, &(Argument){.name = settings->pairs},
                               &settings->reading[SIDE_HYPOTHESIS], &heard) &&
              corpus_join(&reference, &heard, options, &join, &call->listener, call->error) &&
              add_joined(call, &reference, &join, lesson);
    join_free(&join);
    corpus_free(&heard);
    corpus_free(&reference);
    return ok;
}

static bool write_folder(Call *call, const Draft *draft) {
    Outputs outputs = {.inputs = &call->inputs};
    bool ok = true;
    for (size_t i = 0; ok && i < DRAFT_FILE_COUNT; i++) {
        ok = !draft->files[i].size || outputs_write(&outputs, call->settings.out, DRAFT_FILES[i],
                                                    buffer_span(&draft->files[i]), call->error);
    }
    ok = ok &&
         outputs_change_nothing(&outputs, 0, "it may hold your corrections, so choose a new folder",
                                call->error) &&
         outputs_commit(&outputs, call->error);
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
    bool ok = ((lesson && own_name) || fail_memory(call->error)) &&
              lesson_start(lesson, own_name, settings->profile ? call->scorer->profile : NULL,
                           call->error) &&
              read_pairs(call, lesson);
    if (ok) {
        warn_of_phones(call, &lesson->text);
    }
    if (ok && !lesson_learn(lesson, &call->listener, call->error)) {
        ok = call->error->status == STATUS_BAD_INPUT && !call->error->file[0] &&
             fail_input(call->error, settings->pairs, 0, "%s", call->error->message);
    }
    ok = ok && write_folder(call, &lesson->draft) && report(call, lesson);
    if (lesson) {
        lesson_free(lesson);
    }
    free(lesson);
    free(own_name);
    return ok;
}

/* The command `learn`: a spelling model from text in the reference's script. */
#include "profile/learn.h"
#include "api/commands/learn_pairs.h"
#include "api/transcript.h"
#include "base/file.h"
#include "base/output.h"
#include "table/shelf.h"
#include "text/tags.h"
#include "text/words.h"

static bool add_segments(Call *call, const Corpus *corpus, Learner *learner) {
    TagRule drops_tags = tag_rule(call->settings.drop_tags);
    Buffer untagged = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < corpus->segments.count; i++) {
        Span text = segment_text(&corpus->segments.items[i]);
        if (!corpus_keeps(corpus, i)) {
            continue;
        }
        ok = take_untagged(&text, drops_tags, &untagged, NULL, call->error) &&
             learner_add(learner, text, call->error);
    }
    buffer_free(&untagged);
    return ok;
}

static bool add_texts(Call *call, Learner *learner) {
    ReadOptions reading = call->settings.reading[SIDE_REFERENCE];
    bool ok = true;
    for (size_t i = 0; ok && i < call->argument_count; i++) {
        Corpus corpus = {0};
        ok = call_read_corpus(call, &call->arguments[i], &reading, &corpus) &&
             call_select(call, &corpus, false) && call_remove_markup(call, &corpus) &&
             add_segments(call, &corpus, learner);
        corpus_free(&corpus);
    }
    return ok;
}

/* --name, or else the file's name if a model may have that. */
static bool choose_name(Call *call, const char *path, Span *name) {
    const Strings *names = &call->settings.names;
    const char *given = names->count ? names->items[names->count - 1] : NULL;
    *name = given ? span_of(given) : path_stem(span_of(path));
    if (given) {
        return is_valid_name(*name) ||
               fail_usage(call->error, "a model's name is ASCII letters, digits and hyphens");
    }
    Shipped shipped;
    bool taken = false;
    for (size_t cursor = 0; shipped_next(&cursor, &shipped);) {
        taken |= span_equal(shipped.name, *name);
    }
    *name = is_valid_name(*name) && !taken ? *name : span_of("learned");
    return true;
}

static bool report(Call *call, const char *path, Span name, Span model, const Learned *learned) {
    JsonBuilder *json = &call->json;
    json_put_span(json, call->result, "name", name);
    json_put_text(json, call->result, "sha256", digest_of(model).hex);
    json_put_count(json, call->result, "segments", learned->segments);
    json_put_count(json, call->result, "words", learned->words);
    json_put_count(json, call->result, "used", learned->used);
    json_put_count(json, call->result, "right_before", learned->right_before);
    json_put_count(json, call->result, "right_after", learned->right_after);
    Document document = {0};
    document_paragraph(&document, "Learned %.*s@1 from %s word%s in %s segment%s, and wrote %s.",
                       SPAN_ARGS(name), as_count(learned->used).text, plural(learned->used),
                       as_count(learned->segments).text, plural(learned->segments), path);
    document_paragraph(&document,
                       "It spells %s of those words as the text does; the model that it started "
                       "from spells %s. It will do less well on new text.",
                       as_count(learned->right_after).text, as_count(learned->right_before).text);
    size_t skipped = learned->words - learned->used;
    if (skipped) {
        document_paragraph(&document, "Left out %s word%s that no reading spells, such as %.*s.",
                           as_count(skipped).text, plural(skipped), SPAN_ARGS(learned->skipped));
    }
    call_show(call, &document);
    return true;
}

static bool learn_with(Call *call, const Profile *profile, const char *path) {
    Learner *learner = learner_new(profile, call->error);
    Outputs outputs = {.inputs = &call->inputs};
    Buffer model = {0};
    Learned learned;
    Span name;
    bool ok = learner && choose_name(call, path, &name) && add_texts(call, learner) &&
              learner_finish(learner, name, &model, &learned, call->error) &&
              outputs_write(&outputs, NULL, path, buffer_span(&model), call->error) &&
              outputs_commit(&outputs, call->error) &&
              report(call, path, name, buffer_span(&model), &learned);
    outputs_free(&outputs);
    buffer_free(&model);
    learner_free(learner);
    return ok;
}

static bool starts_model(Span head, const void *context) {
    (void)context;
    Span line;
    bool formatted = span_next(&head, '\n', &line) && span_starts_with(line, "format ");
    while (formatted && span_next(&head, '\n', &line)) {
        if (span_starts_with(line, "description Learned from ")) {
            return true;
        }
    }
    return false;
}

static bool run_learn(Call *call) {
    const char *name = call->settings.profile;
    const char *path = call->settings.out;
    if (call->settings.pairs || call->settings.phones) {
        Span own_name;
        return check_pairs_usage(call) && choose_name(call, path, &own_name) &&
               learn_from_pairs(call, own_name);
    }
    if (!call_expect_arguments(call, 1, SIZE_MAX, "learn TEXT... --profile P --out FILE")) {
        return false;
    }
    if (!name || !path) {
        return fail_usage(call->error, "learn needs --pairs FILE and --out DIR, or else --profile, "
                                       "such as sdh, and --out FILE");
    }
    return outputs_may_replace(path, starts_model, NULL, "a model", "--out", call->error) &&
           call_open_profile(call) && learn_with(call, call->scorer->profile, path);
}

of_status of_learn(const of_options *options, char **json, of_error **error) {
    return call_run(COMMAND_LEARN, run_learn, options, json, error);
}

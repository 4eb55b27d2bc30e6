/* The command `learn`: a spelling model from text in the reference's script. */
#include "api/commands/commands.h"
#include "api/input.h"
#include "base/file.h"
#include "base/output.h"
#include "learn/context.h"
#include "table/loader.h"

static bool add_texts(Call *call, ContextLearner *learner) {
    ReadOptions reading = call->settings.reading[SIDE_REFERENCE];
    bool ok = true;
    for (size_t i = 0; ok && i < call->argument_count; i++) {
        Corpus corpus = {0};
        ok = call_read_corpus(call, &call->arguments[i], &reading, &corpus) &&
             call_select(call, &corpus, false) && call_remove_markup(call, &corpus);
        for (size_t row = 0; ok && row < corpus.segments.count; row++) {
            ok = !corpus_keeps(&corpus, row) ||
                 context_learner_add(learner, segment_text(&corpus.segments.items[row]),
                                     call->error);
        }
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
    *name = is_valid_name(*name) ? *name : span_of("learned");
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

/* A model that nobody has edited is simply replaced. */
static bool commit_model(Call *call, Outputs *outputs, const char *path) {
    Buffer old = {0};
    bool ok = !outputs->files.items[0].temporary || !path_exists(path) ||
              file_read(path, &old, call->error);
    ok = ok && (!old.size || is_unedited_model(buffer_span(&old))
                    ? outputs_commit(outputs, call->error)
                    : call_commit_editable(
                          call, outputs,
                          "it may be an input or hold your edits, so give --out another name"));
    buffer_free(&old);
    return ok;
}

static bool learn_with(Call *call, const Profile *profile, const char *path) {
    ContextLearner *learner = context_learner_new(profile, call->error);
    Outputs outputs = {.inputs = &call->inputs};
    Buffer model = {0};
    Learned learned;
    Span name;
    bool ok = learner && choose_name(call, path, &name) && add_texts(call, learner) &&
              context_learner_finish(learner, name, &model, &learned, call->error) &&
              outputs_write(&outputs, NULL, path, buffer_span(&model), call->error) &&
              commit_model(call, &outputs, path) &&
              report(call, path, name, buffer_span(&model), &learned);
    outputs_free(&outputs);
    buffer_free(&model);
    context_learner_free(learner);
    return ok;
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
    return call_open_profile(call) && learn_with(call, call->scorer->profile, path);
}

of_status of_learn(const of_options *options, char **json, of_error **error) {
    return call_run(COMMAND_LEARN, run_learn, options, json, error);
}

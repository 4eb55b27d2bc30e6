/* Turning words into observations for a spelling model. */
#include "profile/learn.h"

#include "base/dictionary.h"
#include "profile/convert.h"
#include "profile/runner.h"
#include "spelling/readings.h"
#include "spelling/train.h"
#include "text/words.h"

#include <stdio.h>

/* Anything longer is no word, and finding its readings takes quadratic time. */
enum { LONGEST_WORD = 256 };

/* The end of a model's file, with a hash of all that comes before. */
#define CHECKSUM_LINES "# checksum %.16s\nend\n"

struct Learner {
    const Profile *profile;
    Converter *converter;
    Loader loader;
    Model *model;
    SeenWriter seen;
    Binding *bindings;
    size_t step; /* of the profile's `readings`: the table whose choices are learned */
    Dictionary words;
    ARRAY(size_t) counts;
    Learned summary;
    Runner runner;
    TableRun run;
    Characters target, scratch, chosen;
    ReadingPath path;
    Observations observations;
};

void learner_free(Learner *learner) {
    if (!learner) {
        return;
    }
    converter_free(learner->converter);
    model_free(learner->model);
    key_index_free(&learner->seen.hashes);
    loader_free(&learner->loader);
    free(learner->bindings);
    dictionary_free(&learner->words);
    free(learner->counts.items);
    runner_free(&learner->runner);
    table_run_free(&learner->run);
    free(learner->target.items);
    free(learner->scratch.items);
    free(learner->chosen.items);
    reading_path_free(&learner->path);
    free(learner->observations.items);
    free(learner);
}

static const Table *choosing_table(const Learner *learner) {
    const Profile *profile = learner->profile;
    const Step *step = &profile->readings.items[learner->step];
    const Table *table = step->kind == STEP_TABLE ? profile->tables.items[step->index] : NULL;
    return table && table->has_candidates ? table : NULL;
}

static bool prepare(Learner *learner, Error *error) {
    const Profile *profile = learner->profile;
    while (learner->step < profile->readings.count && !choosing_table(learner)) {
        learner->step++;
    }
    if (!profile->bindings || !profile->learning.count ||
        learner->step == profile->readings.count) {
        return fail_usage(error,
                          "the profile %s cannot learn: it needs a \"model\", \"learning\" steps "
                          "and a table with readings to choose among, as sdh has",
                          profile->info.id);
    }
    learner->converter = converter_new(profile, error);
    learner->model =
        learner->converter ? model_load(&learner->loader, profile->model->source, error) : NULL;
    if (!learner->model) {
        return false;
    }
    learner->bindings = model_bind(learner->model, choosing_table(learner), true);
    return learner->bindings || fail_memory(error);
}

Learner *learner_new(const Profile *profile, Error *error) {
    Learner *learner = calloc(1, sizeof *learner);
    if (!learner) {
        fail_memory(error);
        return NULL;
    }
    learner->profile = learner->runner.profile = profile;
    if (!prepare(learner, error)) {
        learner_free(learner);
        return NULL;
    }
    return learner;
}

bool learner_add(Learner *learner, Span segment, Error *error) {
    ConvertedReference converted;
    if (!convert_reference(learner->converter, segment, true, &converted, error)) {
        return false;
    }
    if (!seen_add(&learner->seen, segment)) {
        return fail_memory(error);
    }
    learner->summary.segments += converted.folded.size > 0;
    for (Span word; next_word(&converted.spelling, &word);) {
        uint32_t number = dictionary_add(&learner->words, word);
        if (number == NOT_FOUND ||
            (number == learner->counts.count && !ARRAY_PUSH(learner->counts, 0))) {
            return fail_memory(error);
        }
        learner->counts.items[number]++;
        learner->summary.words++;
    }
    return true;
}

/* Runs the steps that follow the choosing table on `text`, which it takes. */
static bool fold_readings(Learner *learner, Characters *text) {
    const Steps *steps = &learner->profile->readings;
    characters_swap(&learner->runner.text, text);
    return runner_run(&learner->runner, steps, learner->step + 1, steps->count, (RunMode){0});
}

/* Leaves the word's matching form in `target`, its choices in `run` and their answers in `path`. */
static bool find_answers(Learner *learner, Span word, bool *found) {
    const Profile *profile = learner->profile;
    Runner *runner = &learner->runner;
    RunMode mode = {.fallbacks = &profile->reference_fallbacks};
    *found = false;
    if (word.size > LONGEST_WORD) {
        return true;
    }
    if (!runner_start(runner, word, 0) ||
        !runner_run(runner, &profile->reference, 0, steps_before_matching(&profile->reference),
                    mode)) {
        return false;
    }
    size_t losses = runner->losses.count;
    characters_swap(&runner->text, &learner->target);
    if (!runner_start(runner, word, 0) ||
        !runner_run(runner, &profile->learning, 0, profile->learning.count, (RunMode){0}) ||
        !runner_run(runner, &profile->readings, 0, learner->step, (RunMode){0}) ||
        !table_apply(choosing_table(learner), characters_span(&runner->text), &learner->run)) {
        return false;
    }
    if (losses || runner->losses.count || learner->run.any_missed ||
        size_max(learner->run.text.count, learner->target.count) > LONGEST_WORD) {
        return true;
    }
    return readings_spread(&learner->run, &learner->scratch) &&
           fold_readings(learner, &learner->scratch) &&
           readings_find(characters_span(&runner->text), characters_span(&learner->target),
                         &learner->path, found);
}

static bool chooses_rightly(Learner *learner, bool *right) {
    const Characters *text = &learner->runner.text;
    if (!model_choose(learner->model, learner->bindings, &learner->run, &learner->chosen) ||
        !fold_readings(learner, &learner->chosen)) {
        return false;
    }
    *right = text->count == learner->target.count;
    for (size_t i = 0; *right && i < text->count; i++) {
        *right = text->items[i].value == learner->target.items[i].value;
    }
    return true;
}

/* Counts the words that the model gets right, and on request observes them. */
static bool go_through_words(Learner *learner, bool observe, size_t *right_words) {
    Learned *summary = &learner->summary;
    summary->used = 0;
    for (size_t i = 0; i < learner->counts.count; i++) {
        size_t count = learner->counts.items[i];
        bool found = false;
        bool right = false;
        if (!find_answers(learner, learner->words.keys.items[i], &found) ||
            (found && !chooses_rightly(learner, &right)) ||
            (found && observe &&
             !observe_word(learner->model, learner->bindings, &learner->run,
                           learner->path.taken.items, count, &learner->scratch,
                           &learner->observations))) {
            return false;
        }
        summary->used += found ? count : 0;
        *right_words += right ? count : 0;
        if (!found && !summary->skipped.size) {
            summary->skipped = learner->words.keys.items[i];
        }
    }
    return true;
}

bool learner_finish(Learner *learner, Span name, Buffer *out, Learned *summary, Error *error) {
    Learned *own = &learner->summary;
    Model *model = learner->model;
    if (!go_through_words(learner, true, &own->right_before) ||
        !model_train(model, &learner->observations) ||
        !go_through_words(learner, false, &own->right_after)) {
        return runner_fail(&learner->runner, error);
    }
    *summary = *own;
    if (!learner->observations.count || own->used * 2 < own->words) {
        return fail_input(error, NULL, 0,
                          "only %zu of the text's %zu words are spelt as %s expects of a "
                          "reference, or they hold no choice to learn from; give text in the "
                          "reference's script, and name its column with --text-column",
                          own->used, own->words, learner->profile->info.id);
    }
    size_t start = out->size;
    buffer_format(out,
                  "format %d\nname %.*s\nversion 1\ndescription Learned from %zu words under %s, "
                  "starting from %s\n",
                  MODEL_FORMAT, SPAN_ARGS(name), own->used, learner->profile->info.id,
                  model->heading.id);
    model_write(model, out);
    seen_write(&learner->seen, out);
    Digest digest = digest_of(span_slice(buffer_span(out), start, out->size));
    buffer_format(out, CHECKSUM_LINES, digest.hex);
    return buffer_check(out, error);
}

bool is_unedited_model(Span content) {
    char ending[64];
    size_t size =
        (size_t)snprintf(ending, sizeof ending, CHECKSUM_LINES, digest_of(span_of("")).hex);
    Span before = span_slice(content, 0, content.size - size_min(size, content.size));
    snprintf(ending, sizeof ending, CHECKSUM_LINES, digest_of(before).hex);
    return span_ends_with(content, ending);
}

/* Turning words into training examples, and fitting a context model's weights to them.

   The fit is logistic regression by coordinate descent, with an elastic-net penalty on the distance
   from the weights that the model had (Friedman, Hastie and Tibshirani, 2010). It uses only the
   operations that IEEE 754 rounds exactly, in a fixed order, so it gives the same weights
   everywhere. */
#include "learn/context.h"

#include "learn/tally.h"
#include "profile/convert.h"
#include "profile/runner.h"
#include "spelling/model.h"
#include "spelling/readings.h"
#include "text/words.h"

#include <math.h>
#include <stdio.h>

/* Anything longer is no word, and finding its readings takes quadratic time. */
enum { LONGEST_WORD = 256 };
enum { SWEEPS = 60 };

/* The penalties on a weight's change and on half its square. */
static const double L1_PENALTY = 0.2;
static const double L2_PENALTY = 0.3;

/* The end of a model's file, with a hash of all that comes before. */
#define CHECKSUM_LINES "# checksum %.16s\nend\n"

/* One choice in a word whose spelling is known. Readings are in the classifier's order. */
typedef struct {
    Window window;
    const Binding *binding;
    size_t right;
    double weight;
    double odds[MOST_CANDIDATES]; /* of each reading, as the fit has them so far */
} TrainingExample;

typedef ARRAY(TrainingExample) TrainingSet;

/* A feature, the examples that have it, and how far its weights have moved. */
typedef struct {
    const KeyedItem *examples;
    size_t count;
    double changes[MOST_CANDIDATES];
} Feature;

/* As (1 + x/n)^n with a second-order term; the C library's exp differs between systems. */
static double exponential(double x) {
    enum { SQUARINGS = 16 };
    double small = fmax(-60, fmin(x, 60)) / (1 << SQUARINGS);
    double result = 1 + small * (1 + small / 2);
    for (int i = 0; i < SQUARINGS; i++) {
        result *= result;
    }
    return result;
}

/* One Newton step on one weight, held back so that it cannot overshoot far. */
static void improve(TrainingExample *examples, Feature *feature, size_t reading) {
    double change = feature->changes[reading];
    double slope = L2_PENALTY * change;
    double curvature = L2_PENALTY;
    for (size_t i = 0; i < feature->count; i++) {
        const TrainingExample *example = &examples[feature->examples[i].item];
        const double *odds = example->odds;
        double chance = odds[reading] / (odds[0] + odds[1] + odds[2] + odds[3]);
        slope += example->weight * (chance - (example->right == reading));
        curvature += example->weight * chance * (1 - chance);
    }
    double target = change - slope / curvature;
    target = copysign(fmax(fabs(target) - L1_PENALTY / curvature, 0), target);
    double step = fmax(-0.25, fmin(target - change, 0.25));
    if (step != 0) {
        double factor = exponential(step);
        feature->changes[reading] += step;
        for (size_t i = 0; i < feature->count; i++) {
            examples[feature->examples[i].item].odds[reading] *= factor;
        }
    }
}

/* A feature whose weights have not moved is not added. */
static bool store_changes(const Feature *feature, Classifier *classifier) {
    for (size_t reading = 1; reading < classifier->reading_count; reading++) {
        double change = round(feature->changes[reading] * WEIGHT_UNIT);
        if (change == 0) {
            continue;
        }
        FeatureWeights *weights = classifier_weights(classifier, feature->examples->key);
        if (!weights) {
            return false;
        }
        double weight = fmin(weights->of[reading] + change, LARGEST_WEIGHT);
        weights->of[reading] = (int16_t)fmax(weight, -LARGEST_WEIGHT);
    }
    return true;
}

static bool fit_classifier(ContextModel *model, size_t number, const TrainingSet *examples) {
    Classifier *classifier = &model->classifiers.items[number];
    KeyedItems uses = {0}; /* a feature, and an example that has it */
    ARRAY(Feature) features = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < examples->count; i++) {
        const TrainingExample *example = &examples->items[i];
        bool is_own = example->binding->classifier == number;
        for (size_t at = 0; ok && is_own && at < model->context_count; at++) {
            ok = ARRAY_PUSH(uses,
                            (KeyedItem){window_feature(&example->window, &model->contexts[at]), i});
        }
    }
    sort_by_key(&uses);
    for (size_t first = 0, end = 0; ok && first < uses.count; first = end) {
        while (end < uses.count && uses.items[end].key == uses.items[first].key) {
            end++;
        }
        ok = ARRAY_PUSH(features, (Feature){uses.items + first, end - first, {0}});
    }
    for (size_t sweep = 0; ok && sweep < SWEEPS; sweep++) {
        for (size_t i = 0; i < features.count; i++) {
            for (size_t reading = 1; reading < classifier->reading_count; reading++) {
                improve(examples->items, &features.items[i], reading);
            }
        }
    }
    for (size_t i = 0; ok && i < features.count; i++) {
        ok = store_changes(&features.items[i], classifier);
    }
    free(uses.items);
    free(features.items);
    return ok;
}

struct ContextLearner {
    const Profile *profile;
    Converter *converter;
    Loader loader;
    Model *model;
    SeenWriter seen;
    Binding *bindings;
    size_t step; /* of the profile's `readings`: the table whose choices are learned */
    Dictionary words;
    ARRAY(size_t) counts; /* of each of them */
    Learned summary;
    Runner runner;
    TableRun run;
    Characters target, scratch;
    ReadingPath path;
    TrainingSet examples;
};

void context_learner_free(ContextLearner *learner) {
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
    reading_path_free(&learner->path);
    free(learner->examples.items);
    free(learner);
}

static const Table *choosing_table(const ContextLearner *learner) {
    const Profile *profile = learner->profile;
    const Table *table = step_table(profile, &profile->readings.items[learner->step]);
    return table && table->has_candidates ? table : NULL;
}

static bool prepare(ContextLearner *learner, Error *error) {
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
    learner->bindings = context_bind(&learner->model->context, choosing_table(learner), true);
    return learner->bindings || fail_memory(error);
}

ContextLearner *context_learner_new(const Profile *profile, Error *error) {
    ContextLearner *learner = calloc(1, sizeof *learner);
    if (!learner) {
        fail_memory(error);
        return NULL;
    }
    learner->profile = learner->runner.profile = profile;
    if (!prepare(learner, error)) {
        context_learner_free(learner);
        return NULL;
    }
    return learner;
}

bool context_learner_add(ContextLearner *learner, Span segment, Error *error) {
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
static bool fold_readings(ContextLearner *learner, Characters *text) {
    const Steps *steps = &learner->profile->readings;
    characters_swap(&learner->runner.text, text);
    return runner_run(&learner->runner, steps, learner->step + 1, steps->count, (RunMode){0});
}

/* Leaves the word's matching form in `target`, its choices in `run` and their answers in `path`. */
static bool find_answers(ContextLearner *learner, Span word, bool *found) {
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

static bool chooses_rightly(ContextLearner *learner, bool *right) {
    const Characters *text = &learner->runner.text;
    if (!context_choose(&learner->model->context, learner->bindings, &learner->run,
                        &learner->scratch) ||
        !fold_readings(learner, &learner->scratch)) {
        return false;
    }
    *right = text->count == learner->target.count;
    for (size_t i = 0; *right && i < text->count; i++) {
        *right = text->items[i].value == learner->target.items[i].value;
    }
    return true;
}

/* Adds an example for each choice of the word that find_answers has left, which occurs `count`
   times. Common words weigh more, but not so much that they drown the others. */
static bool add_examples(ContextLearner *learner, size_t count) {
    const ContextModel *model = &learner->model->context;
    const TableRun *run = &learner->run;
    Characters *before = &learner->scratch;
    before->count = 0;
    for (size_t i = 0, at = 0; i < run->choices.count; i++) {
        const Choice *choice = &run->choices.items[i];
        const Binding *binding = &learner->bindings[choice->rule->number];
        size_t right = learner->path.taken.items[i];
        if (!characters_add(before, (CharacterSpan){run->text.items + at, choice->start - at})) {
            return false;
        }
        at = choice->start + choice->rule->readings[0].count;
        if (binding->classifier != NOT_FOUND && right < choice->rule->candidate_count) {
            TrainingExample example = {context_window(model, before, run, choice), binding,
                                       binding->places[right], .weight = sqrt((double)count)};
            int32_t scores[MOST_CANDIDATES];
            context_score(model, binding, &example.window, scores);
            for (size_t reading = 0; reading < choice->rule->candidate_count; reading++) {
                example.odds[reading] = exponential((double)scores[reading] / WEIGHT_UNIT);
            }
            if (!ARRAY_PUSH(learner->examples, example)) {
                return false;
            }
        }
        if (!reading_add(choice, right, before)) {
            return false;
        }
    }
    return true;
}

/* Counts the words that the model gets right, and on request adds their examples. */
static bool go_through_words(ContextLearner *learner, bool collect, size_t *right_words) {
    Learned *summary = &learner->summary;
    summary->used = 0;
    for (size_t i = 0; i < learner->counts.count; i++) {
        size_t count = learner->counts.items[i];
        bool found = false;
        bool right = false;
        if (!find_answers(learner, learner->words.keys.items[i], &found) ||
            (found && !chooses_rightly(learner, &right)) ||
            (found && collect && !add_examples(learner, count))) {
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

bool context_learner_finish(ContextLearner *learner, Span name, Buffer *out, Learned *summary,
                            Error *error) {
    Learned *own = &learner->summary;
    Model *model = learner->model;
    bool ok = go_through_words(learner, true, &own->right_before);
    for (size_t i = 0; ok && i < model->context.classifiers.count; i++) {
        ok = fit_classifier(&model->context, i, &learner->examples);
    }
    if (!ok || !go_through_words(learner, false, &own->right_after)) {
        return runner_fail(&learner->runner, error);
    }
    *summary = *own;
    if (!learner->examples.count || own->used * 2 < own->words) {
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
    context_write(&model->context, model->source, out);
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

/* Trying an ambiguity's other choices. */
#include "api/input.h"

#include "base/file.h"

#include <math.h>

typedef struct {
    Call *call;
    const Scoring *scoring; /* under the usual readings, or NULL */
    ScoringRun *run;
    const Ambiguity *ambiguity;
} Weigher;

/* The word errors of one system under the usual reading and under another choice. */
typedef struct {
    bool scored;
    Totals usual, other;
} Outcome;

static Totals headline_words(const Scoring *scoring, size_t system) {
    return system_tally(scoring, &scoring->systems.items[system], scoring_headline(scoring)).words;
}

/* Standard input and pipes give their bytes once. */
static bool can_read_again(const char *path) {
    return !path || (strcmp(path, "-") != 0 && (path_is_file(path) || path_is_folder(path)));
}

static bool can_try(const Call *call, const Ambiguity *ambiguity) {
    bool can = ambiguity->question.choice_count > 1 && ambiguity->argument != NO_ARGUMENT &&
               can_read_again(call->settings.ids_file);
    for (size_t i = 0; can && i < call->argument_count; i++) {
        bool needed = !i || !ambiguity->argument || i == ambiguity->argument;
        can = !needed || call->arguments[i].kind != ARGUMENT_TEXT ||
              can_read_again(call->arguments[i].name);
    }
    return can;
}

/* How far the other choice moves the result, as a rate. */
static double difference(const Ambiguity *ambiguity, const Outcome *outcome) {
    double usual = (double)totals_errors(outcome->usual);
    double other = (double)totals_errors(outcome->other);
    double usual_size = fmax((double)totals_reference_size(outcome->usual), 1);
    double other_size = fmax((double)totals_reference_size(outcome->other), 1);
    return ambiguity->only_if_better ? (usual - other) / usual_size
                                     : fabs(usual / usual_size - other / other_size);
}

/* A silent call that counts words and no more, for the systems that the ambiguity is about. */
static Call trial_call(const Weigher *weigher, Argument pair[2], Error *error) {
    const Call *call = weigher->call;
    size_t argument = weigher->ambiguity->argument;
    pair[0] = call->arguments[0];
    pair[1] = call->arguments[argument];
    Call trial = {.options = call->options,
                  .settings = call->settings,
                  .arguments = argument ? pair : call->arguments,
                  .argument_count = argument ? 2 : call->argument_count,
                  .scorer = call->scorer,
                  .scores = true,
                  .error = error};
    Settings *settings = &trial.settings;
    settings->names = settings->others = settings->by = (Strings){0};
    settings->control = settings->baseline = settings->unit = settings->out = NULL;
    settings->no_attribution = true;
    settings->strict = false;
    settings->resamples = 0;
    return trial;
}

/* Gives the outcome of the system that moves most. A choice that is refused is not `scored`. */
static bool try_choice(const Weigher *weigher, ErrorChoice choice, Outcome *outcome) {
    Error error = {.status = STATUS_OK};
    Argument pair[2];
    Call trial = trial_call(weigher, pair, &error);
    Scoring scoring = {0};
    char *value = (char *)choice.value;
    settings_store(option_find(choice.option), &(Strings){&value, 1, 1}, &trial.settings);
    bool scored = weigher->run(&trial, false, &scoring);
    *outcome = (Outcome){0};
    for (size_t i = 0; scored && i < scoring.systems.count; i++) {
        size_t system = weigher->ambiguity->argument ? weigher->ambiguity->argument - 1 : i;
        Outcome own = {true, {0}, headline_words(&scoring, i)};
        own.usual = weigher->scoring ? headline_words(weigher->scoring, system) : own.other;
        if (!i || difference(weigher->ambiguity, &own) > difference(weigher->ambiguity, outcome)) {
            *outcome = own;
        }
    }
    scoring_free(&scoring);
    strings_free(&trial.inputs);
    ambiguities_free(&trial.ambiguities);
    return error.status != STATUS_NO_MEMORY || fail_memory(weigher->call->error);
}

static void offer_with_rate(Error *question, ErrorChoice choice, Totals words) {
    double rate = totals_rate(words);
    error_offer(question, choice.option, span_of(choice.value), "%s%s%s%s%s", choice.sample,
                choice.sample[0] ? "; " : "", isnan(rate) ? "no words to score" : "WER ",
                isnan(rate) ? "" : as_percent(rate).text, isnan(rate) ? "" : "%");
}

static bool weigh(const Weigher *weigher) {
    const Error *question = &weigher->ambiguity->question;
    Outcome *outcomes = array_new(question->choice_count, sizeof *outcomes);
    const Outcome *furthest = NULL;
    bool ok = outcomes || fail_memory(weigher->call->error);
    /* After a refusal even the first choice may be new to one side. */
    for (size_t i = weigher->scoring ? 1 : 0; ok && i < question->choice_count; i++) {
        ok = try_choice(weigher, error_choice(question, i), &outcomes[i]);
        double least = furthest           ? difference(weigher->ambiguity, furthest)
                       : weigher->scoring ? HALF_A_POINT
                                          : -1;
        furthest = outcomes[i].scored && difference(weigher->ambiguity, &outcomes[i]) > least
                       ? &outcomes[i]
                       : furthest;
    }
    if (ok && furthest) {
        outcomes[0] =
            weigher->scoring ? (Outcome){.scored = true, .other = furthest->usual} : outcomes[0];
        question_restart(weigher->call->error, question);
        for (size_t i = 0; i < question->choice_count; i++) {
            if (outcomes[i].scored) {
                offer_with_rate(weigher->call->error, error_choice(question, i), outcomes[i].other);
            }
        }
    }
    free(outcomes);
    return ok && !furthest;
}

bool weigh_ambiguities(Call *call, const Scoring *scoring, ScoringRun *run) {
    bool ok = !call->ambiguities.failed || fail_memory(call->error);
    size_t words = scoring && call->ambiguities.list.count
                       ? (size_t)totals_reference_size(headline_words(scoring, 0))
                       : 0;
    for (size_t i = 0; ok && i < call->ambiguities.list.count; i++) {
        const Ambiguity *ambiguity = &call->ambiguities.list.items[i];
        if (!ambiguity_matters(ambiguity, words) || (ambiguity->only_if_better && !scoring)) {
            continue;
        }
        if (can_try(call, ambiguity)) {
            ok = weigh(&(Weigher){call, scoring, run, ambiguity});
        } else if (scoring && !ambiguity->only_if_better) {
            *call->error = ambiguity->question;
            ok = false;
        }
    }
    return ok;
}

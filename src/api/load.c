/* Reading the reference and the systems side by side, joining them and scoring. */
#include "api/load.h"

#include "api/load_reference.h"
#include "api/names.h"
#include "base/file.h"
#include "base/parallel.h"

#include <pthread.h>

enum { DEFAULT_RESAMPLES = 1000, MAX_RESAMPLES = 1000000, DEFAULT_SEED = 1 };

/* The work on one transcript. It may run on any thread, so it has a call of its own, whose
   warnings and inputs are handed on in order afterwards. */
typedef struct {
    Call call;
    Strings warnings;
    bool lost_warning;
    const Listener *progress; /* set on the caller's thread only */
    System *system;           /* NULL for the reference */
    Argument argument;        /* borrowed */
    Side side;
    bool empty; /* a stored file with no hypothesis at all */
} Task;

typedef struct {
    Call *call;
    Scoring *scoring;
    bool stored;
    ARRAY(Task) tasks;
} Loader;

typedef bool Phase(const Loader *loader, Task *task);

static bool read_settings(Call *call, ScoreSettings *settings) {
    const of_options *options = call->options;
    *settings = (ScoreSettings){
        .counting = {.sclite_costs = option_is(options, "costs", "sclite"),
                     .nist = option_given(options, "nist"),
                     .optional_words = option_given(options, "optional-words"),
                     .fragments = option_given(options, "fragments"),
                     .without_spaces = option_given(options, "cer-no-spaces"),
                     .graphemes = option_given(options, "cer-graphemes")},
        .attribution = !option_given(options, "no-attribution"),
        .by_recording = option_given(options, "by-recording"),
        .denominator = option_given(options, "denominator"),
        .duplicates = call_read_options(call, SIDE_HYPOTHESIS).duplicates,
        .threads = option_threads(options),
        .resamples = (size_t)option_count(options, "resamples", DEFAULT_RESAMPLES),
        .seed = option_count(options, "seed", DEFAULT_SEED),
        .unit = option_is(options, "unit", "segment") ? NULL : option_text(options, "unit"),
        .baseline = option_text(options, "baseline"),
        .by = *option_list(options, "by")};
    if (settings->counting.nist && option_is(options, "costs", "unit")) {
        return fail_usage(call->error,
                          "--nist uses sclite's costs, so it cannot go with --costs unit");
    }
    return settings->resamples <= MAX_RESAMPLES ||
           fail_usage(call->error, "--resamples takes at most %d", MAX_RESAMPLES);
}

static bool add_task(Loader *loader, System *system, Argument argument, Side side) {
    for (size_t i = 0; argument.kind == ARGUMENT_TEXT && i < loader->tasks.count; i++) {
        if (strcmp(argument.name, "-") == 0 &&
            strcmp(loader->tasks.items[i].argument.name, "-") == 0) {
            return fail_usage(loader->call->error, "standard input can be read only once");
        }
    }
    return ARRAY_PUSH(loader->tasks,
                      (Task){.system = system, .argument = argument, .side = side}) ||
           fail_memory(loader->call->error);
}

/* Lists the reference, then the other references, the systems and the control. */
static bool list_tasks(Loader *loader) {
    const of_options *options = loader->call->options;
    Scoring *scoring = loader->scoring;
    const Strings *others = option_list(options, "also-ref");
    const Strings *control = option_list(options, "control");
    size_t systems = options->arguments.count - 1;
    scoring->systems.items = array_new(systems, sizeof(System));
    scoring->others.items = array_new(others->count, sizeof(System));
    scoring->control = control->count ? calloc(1, sizeof(System)) : NULL;
    if (!scoring->systems.items || !scoring->others.items ||
        (control->count && !scoring->control)) {
        return fail_memory(loader->call->error);
    }
    scoring->systems.count = systems;
    scoring->others.count = others->count;
    bool ok = add_task(loader, NULL, options->arguments.items[0], SIDE_REFERENCE);
    for (size_t i = 0; ok && i < others->count; i++) {
        ok = add_task(loader, &scoring->others.items[i], (Argument){.name = others->items[i]},
                      SIDE_REFERENCE);
    }
    for (size_t i = 0; ok && i < systems; i++) {
        ok = add_task(loader, &scoring->systems.items[i], options->arguments.items[i + 1],
                      SIDE_HYPOTHESIS);
    }
    return ok &&
           (!control->count || add_task(loader, scoring->control,
                                        (Argument){.name = control->items[0]}, SIDE_HYPOTHESIS));
}

/* Names `count` tasks from `first` so that they differ from one another. */
static bool name_tasks(const Loader *loader, size_t first, size_t count) {
    const char **paths = array_new(count, sizeof *paths);
    Strings names = {0};
    for (size_t i = 0; paths && i < count; i++) {
        paths[i] = loader->tasks.items[first + i].argument.name;
    }
    bool ok = paths && name_after_files(paths, count, &names);
    for (size_t i = 0; ok && i < names.count; i++) {
        System *system = loader->tasks.items[first + i].system;
        *(system ? &system->name : &loader->scoring->reference_name) = names.items[i];
        names.items[i] = NULL;
    }
    strings_free(&names);
    free(paths);
    return ok || fail_memory(loader->call->error);
}

static bool rename_systems(Call *call, Scoring *scoring) {
    const Strings *names = option_list(call->options, "name");
    if (names->count && names->count != scoring->systems.count) {
        return fail_usage(call->error,
                          "give --name once for each of the %zu hypotheses, in their order",
                          scoring->systems.count);
    }
    for (size_t i = 0; i < names->count; i++) {
        if (strings_contain(&(Strings){names->items, i, i}, span_of(names->items[i]))) {
            return fail_usage(call->error, "two systems are named '%s'", names->items[i]);
        }
        free(scoring->systems.items[i].name);
        if (!(scoring->systems.items[i].name = span_copy(span_of(names->items[i])))) {
            return fail_memory(call->error);
        }
    }
    const char *baseline = scoring->settings.baseline;
    for (size_t i = 0; baseline && i < scoring->systems.count; i++) {
        baseline = strcmp(baseline, scoring->systems.items[i].name) == 0 ? NULL : baseline;
    }
    return !baseline ||
           fail_usage(call->error, "--baseline '%s' is no system's name; the first is '%s'",
                      baseline, scoring->systems.items[0].name);
}

static bool read_phase(const Loader *loader, Task *task) {
    Call *call = &task->call;
    Scoring *scoring = loader->scoring;
    if (!task->system) {
        return reference_read(call, true, &scoring->reference, &scoring->profile);
    }
    const char *name = task->argument.name;
    task->system->corpus.name = name;
    task->empty = loader->stored && path_is_empty_file(name);
    ReadOptions reading = call_read_options(call, task->side);
    bool other = task->side == SIDE_REFERENCE;
    const char *column = other ? "also-ref-text-column" : "control-text-column";
    if ((other || task->system == scoring->control) && option_given(call->options, column)) {
        reading.text_column = option_text(call->options, column);
    }
    if (other && option_given(call->options, "also-ref-tier")) {
        reading.tiers = *option_list(call->options, "also-ref-tier");
    }
    return task->empty || call_read_corpus(call, &task->argument, &reading, &task->system->corpus);
}

static void release_segments(Corpus *corpus) {
    free(corpus->segments.items);
    corpus->segments.items = NULL;
    corpus->segments.count = corpus->segments.capacity = 0;
    for (size_t i = 0; i < corpus->columns.count; i++) {
        free(corpus->columns.items[i].values);
        corpus->columns.items[i].values = NULL;
    }
}

/* A correct transcript of some words is not blank, so a blank row is one that was not filled in. */
static void drop_blank_control(Call *call, const Scoring *scoring) {
    const Reference *reference = &scoring->reference;
    size_t blank = 0;
    for (size_t segment = 0; segment < reference->count; segment++) {
        Span *text = &scoring->control->join.texts[reference_row(reference, segment)];
        if (text->data && !count_words(*text) &&
            count_words(reference_source(reference, segment))) {
            *text = (Span){NULL, 0};
            blank++;
        }
    }
    if (blank) {
        warn(&call->listener, "%s: %zu blank segment%s left out of the control",
             scoring->control->corpus.name, blank, plural(blank));
    }
}

static bool join_phase(const Loader *loader, Task *task) {
    Call *call = &task->call;
    Scoring *scoring = loader->scoring;
    const ScoreSettings *settings = &scoring->settings;
    const Corpus *reference = &scoring->reference.corpus;
    System *system = task->system;
    if (!system) {
        bool with_forms = settings->attribution || option_given(call->options, "out");
        return reference_settle(call, with_forms, settings->threads == 1, &scoring->reference,
                                scoring->profile);
    }
    if (task->empty) {
        system->join.texts = array_new(reference->segments.count, sizeof(Span));
        return system->join.texts || fail_memory(call->error);
    }
    JoinOptions options = {settings->counting.nist, settings->by_recording && !loader->stored,
                           settings->threads};
    bool ok = corpus_join(reference, &system->corpus, options, &system->join, &call->listener,
                          call->error);
    release_segments(&system->corpus);
    if (ok && system == scoring->control && system->join.method != JOIN_BY_RECORDING) {
        drop_blank_control(call, scoring);
    }
    return ok;
}

static void hold_warning(void *context, const char *message) {
    Task *task = context;
    task->lost_warning |= !strings_add(&task->warnings, span_of(message));
}

static void pass_progress(void *context, const char *label, size_t done, size_t total) {
    report_progress(((const Task *)context)->progress, label, done, total);
}

typedef struct {
    const Loader *loader;
    Phase *phase;
} PhaseRun;

static bool run_task(void *context, size_t worker, size_t from, size_t to, Error *error) {
    const PhaseRun *run = context;
    Task *task = &run->loader->tasks.items[from];
    (void)to;
    task->progress = worker == 0 ? &run->loader->call->listener : NULL;
    task->call = (Call){.options = run->loader->call->options,
                        .listener = {hold_warning, pass_progress, task},
                        .error = error};
    return run->phase(run->loader, task) && (!task->lost_warning || fail_memory(error));
}

static bool run_phase(const Loader *loader, Phase *phase, const char *label) {
    Call *call = loader->call;
    ParallelPlan plan = {loader->scoring->settings.threads, loader->tasks.count, 1, &call->listener,
                         label};
    bool ok = parallel_run(plan, run_task, &(PhaseRun){loader, phase}, call->error);
    for (size_t i = 0; i < loader->tasks.count; i++) {
        Task *task = &loader->tasks.items[i];
        for (size_t j = 0; ok && j < task->warnings.count; j++) {
            warn(&call->listener, "%s", task->warnings.items[j]);
        }
        ok = ok && call_note_inputs(call, &task->call.inputs);
        strings_free(&task->warnings);
        strings_free(&task->call.inputs);
    }
    return ok;
}

typedef struct {
    Reference *reference;
    bool ok;
    Error error;
} Hashing;

static void *hash_reference(void *argument) {
    Hashing *hashing = argument;
    Reference *reference = hashing->reference;
    hashing->ok = reference_hash(reference, reference->folded, &reference->hash, &hashing->error);
    return NULL;
}

/* One hash cannot be shared out, so it is taken beside the scoring. */
static bool run_and_hash(Scoring *scoring, Error *error) {
    if (scoring->reference.settled) {
        return scoring_run(scoring, error);
    }
    Hashing hashing = {.reference = &scoring->reference};
    pthread_t thread;
    bool started = pthread_create(&thread, NULL, hash_reference, &hashing) == 0;
    bool ok = scoring_run(scoring, error);
    if (started) {
        pthread_join(thread, NULL);
    } else {
        hash_reference(&hashing);
    }
    if (ok && !hashing.ok) {
        *error = hashing.error;
    }
    return ok && hashing.ok;
}

static bool load(Call *call, bool stored, Scoring *scoring) {
    Loader loader = {.call = call, .scoring = scoring, .stored = stored};
    scoring->listener = &call->listener;
    bool ok = read_settings(call, &scoring->settings) && list_tasks(&loader);
    size_t references = scoring->others.count + 1;
    ok = ok && name_tasks(&loader, 0, references) &&
         name_tasks(&loader, references, scoring->systems.count) &&
         name_tasks(&loader, references + scoring->systems.count, scoring->control != NULL) &&
         rename_systems(call, scoring) && run_phase(&loader, read_phase, "Reading") &&
         run_phase(&loader, join_phase, "Joining");
    free(loader.tasks.items);
    return ok && check_coverage(call, scoring) && run_and_hash(scoring, call->error);
}

bool load_and_score(Call *call, Scoring *scoring) {
    return load(call, false, scoring);
}

bool load_and_score_stored(Call *call, Scoring *scoring) {
    return load(call, true, scoring);
}

/* Reading the reference and the systems side by side, joining them and scoring. */
#include "api/input.h"

#include "score/scoring.h"

/* Less text than this is scored before a thread would have started. */
enum { SMALL_BATCH_BYTES = 1 << 16 };

/* The work on one transcript. It may run on any thread, so it has a call of its own, whose
   warnings and inputs are handed on in order afterwards. */
typedef struct {
    Call call;
    const Listener *progress; /* set on the caller's thread only */
    System *system;           /* NULL for the reference */
    Argument argument;        /* borrowed */
    Side side;
    bool is_sheet; /* of `sample` */
} LoadTask;

typedef struct {
    Call *call;
    Scoring *scoring;
    ARRAY(LoadTask) tasks;
} SystemLoading;

typedef bool Phase(const SystemLoading *loader, LoadTask *task);

static bool add_task(SystemLoading *loader, System *system, Argument argument, Side side) {
    for (size_t i = 0; argument.kind == ARGUMENT_TEXT && i < loader->tasks.count; i++) {
        if (strcmp(argument.name, "-") == 0 &&
            strcmp(loader->tasks.items[i].argument.name, "-") == 0) {
            return fail_usage(loader->call->error, "standard input can be read only once");
        }
    }
    return ARRAY_PUSH(loader->tasks,
                      (LoadTask){.system = system, .argument = argument, .side = side}) ||
           fail_memory(loader->call->error);
}

/* Lists the reference, then the other references, the systems and the control. */
static bool list_tasks(SystemLoading *loader) {
    Scoring *scoring = loader->scoring;
    const Call *call = loader->call;
    const Strings *others = &call->settings.others;
    const char *control = call->settings.control;
    size_t systems = call->argument_count - 1;
    if (!scoring_allocate(scoring, systems, others->count, control != NULL, call->error)) {
        return false;
    }
    bool ok = add_task(loader, NULL, call->arguments[0], SIDE_REFERENCE);
    for (size_t i = 0; ok && i < others->count; i++) {
        ok = add_task(loader, &scoring->others.items[i], (Argument){.name = others->items[i]},
                      SIDE_REFERENCE);
    }
    for (size_t i = 0; ok && i < systems; i++) {
        ok = add_task(loader, &scoring->systems.items[i], call->arguments[i + 1], SIDE_HYPOTHESIS);
    }
    Argument checked = control && call->settings.control_in_memory
                           ? call->arguments[call->argument_count]
                           : (Argument){.name = control};
    return ok && (!control || add_task(loader, scoring->control, checked, SIDE_HYPOTHESIS));
}

/* Names `count` tasks from `first` so that they differ from one another. */
static bool name_tasks(const SystemLoading *loader, size_t first, size_t count) {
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
    const Strings *names = &call->settings.names;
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

static ReadOptions reading_of(const SystemLoading *loader, const LoadTask *task) {
    const Settings *settings = &task->call.settings;
    ReadOptions reading = settings->reading[task->side];
    const char *column = NULL;
    if (task->side == SIDE_REFERENCE) {
        column = settings->other_text_column;
        reading.tiers = settings->other_tiers.count ? settings->other_tiers : reading.tiers;
        reading.text_column_option = "also-ref-text-column";
        reading.tier_option = "also-ref-tier";
    } else if (task->system == loader->scoring->control) {
        column = settings->control_text_column;
        reading.text_column_option = "control-text-column";
    }
    reading.text_column = column ? column : reading.text_column;
    return reading;
}

static bool read_phase(const SystemLoading *loader, LoadTask *task) {
    if (!task->system) {
        return reference_read(&task->call, true, &loader->scoring->reference);
    }
    ReadOptions reading = reading_of(loader, task);
    Corpus *corpus = &task->system->corpus;
    return task->system == loader->scoring->control && !task->call.settings.control_text_column
               ? sample_sheet_read(&task->call, &task->argument, &reading, corpus, &task->is_sheet)
               : call_read_corpus(&task->call, &task->argument, &reading, corpus);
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

static SystemKind kind_of(const Scoring *scoring, const LoadTask *task) {
    return task->side == SIDE_REFERENCE       ? SYSTEM_TRANSCRIBER
           : task->system == scoring->control ? SYSTEM_CONTROL
                                              : SYSTEM_RECOGNISER;
}

static size_t argument_of(const Scoring *scoring, const LoadTask *task) {
    return !task->system ? 0
           : kind_of(scoring, task) == SYSTEM_RECOGNISER
               ? (size_t)(task->system - scoring->systems.items) + 1
               : NO_ARGUMENT;
}

static bool join_phase(const SystemLoading *loader, LoadTask *task) {
    Call *call = &task->call;
    Scoring *scoring = loader->scoring;
    const Settings *settings = &scoring->settings;
    const Corpus *reference = &scoring->reference.corpus;
    System *system = task->system;
    if (!system) {
        return true;
    }
    ReadOptions reading = reading_of(loader, task);
    JoinOptions options = {
        .nist = settings->counting.sclite.nist,
        .by_recording = settings->by_recording,
        .threads = settings->threads,
        .method = settings->join,
        .time_join = settings->time_join,
        .ignore_gaps = settings->gaps == GAPS_IGNORE,
        .partial = kind_of(scoring, task) != SYSTEM_RECOGNISER,
        .text_chosen = reading.text_column != NULL,
        .text_option = reading.text_column_option ? reading.text_column_option : "hyp-text-column",
        .others_columns = {settings->control_text_column, settings->other_text_column},
        .conventions = task->side == SIDE_REFERENCE ? scoring->reference.conventions
                                                    : hypothesis_conventions(&scoring->reference)};
    bool ok = task->is_sheet
                  ? sample_sheet_join(reference, &system->corpus, &system->join, call->error)
                  : corpus_join(reference, &system->corpus, options, &system->join, &call->listener,
                                call->error);
    release_segments(&system->corpus);
    return ok;
}

/* It needs the folded reference, and uses every thread for each transcript in turn. */
static bool settle_joins(const SystemLoading *loader) {
    Scoring *scoring = loader->scoring;
    bool any_gaps = false;
    for (size_t i = 1; i < loader->tasks.count; i++) {
        System *system = loader->tasks.items[i].system;
        SystemKind kind = kind_of(scoring, &loader->tasks.items[i]);
        loader->call->argument = argument_of(scoring, &loader->tasks.items[i]);
        if (!system_settle(scoring, system, kind, loader->call->error)) {
            return false;
        }
        if (kind == SYSTEM_CONTROL) {
            drop_blank_texts(&scoring->reference.corpus, &system->join);
        }
        /* Another transcriber's are listed with its other missing segments. */
        if (kind == SYSTEM_CONTROL && system->join.blank) {
            warn_about(scoring->listener, system->corpus.name, NULL,
                       "%zu blank segment%s left out of the control", system->join.blank,
                       plural(system->join.blank));
        }
        any_gaps |= system->join.gaps.counted;
    }
    if (scoring->settings.gaps == GAPS_IGNORE && !any_gaps) {
        warn_about(scoring->listener, NULL, NULL,
                   "--gaps ignore left nothing out, as no words were placed by time");
    }
    return true;
}

static void hold_warning(void *context, const char *message, const char *shareable) {
    warnings_add(&((LoadTask *)context)->call.warnings, message, shareable);
}

static void pass_progress(void *context, const char *label, size_t done, size_t total) {
    report_progress(((const LoadTask *)context)->progress, label, done, total);
}

typedef struct {
    const SystemLoading *loader;
    Phase *phase;
} PhaseRun;

static bool run_task(void *context, size_t worker, size_t from, size_t to, Error *error) {
    const PhaseRun *run = context;
    LoadTask *task = &run->loader->tasks.items[from];
    (void)to;
    task->progress = worker == 0 ? &run->loader->call->listener : NULL;
    task->call = *run->loader->call;
    task->call.listener = (Listener){.warning = hold_warning,
                                     .progress = pass_progress,
                                     .ambiguity = call_hold_ambiguity,
                                     .context = task};
    task->call.inputs = (Strings){0};
    task->call.warnings = (Warnings){0};
    task->call.ambiguities = (Ambiguities){0};
    task->call.argument = argument_of(run->loader->scoring, task);
    task->call.error = error;
    return run->phase(run->loader, task) && (!task->call.warnings.failed || fail_memory(error));
}

static bool run_phase(const SystemLoading *loader, Phase *phase, const char *label) {
    Call *call = loader->call;
    ParallelPlan plan = {loader->scoring->settings.threads, loader->tasks.count, 1, &call->listener,
                         label};
    bool ok = parallel_run(plan, run_task, &(PhaseRun){loader, phase}, call->error);
    for (size_t i = 0; i < loader->tasks.count; i++) {
        LoadTask *task = &loader->tasks.items[i];
        for (size_t j = 0; ok && call->listener.warning && j < task->call.warnings.list.count;
             j++) {
            Warning held = task->call.warnings.list.items[j];
            call->listener.warning(call->listener.context, held.message, held.shareable);
        }
        for (size_t j = 0; j < task->call.ambiguities.list.count; j++) {
            ambiguities_add(&call->ambiguities, &task->call.ambiguities.list.items[j]);
        }
        call->ambiguities.failed |= task->call.ambiguities.failed;
        ok = ok && call_note_inputs(call, &task->call.inputs);
        ambiguities_free(&task->call.ambiguities);
        warnings_free(&task->call.warnings);
        strings_free(&task->call.inputs);
    }
    return ok;
}

static bool run_scoring(void *scoring, Error *error) {
    return scoring_run(scoring, error);
}

/* One hash cannot be shared out, so it is taken beside the scoring. */
static bool hash_reference(void *scoring, Error *error) {
    Reference *reference = &((Scoring *)scoring)->reference;
    return reference_hash(reference, reference->folded, &reference->hash, error);
}

static bool is_small_batch(const Call *call) {
    size_t bytes = 0;
    for (size_t i = 0; i < call->argument_count; i++) {
        const SegmentLists *segments = &call->arguments[i].segments;
        bytes += call->arguments[i].kind == ARGUMENT_SEGMENTS ? 0 : SMALL_BATCH_BYTES;
        for (size_t at = 0; at < segments->count && bytes < SMALL_BATCH_BYTES; at++) {
            bytes += strlen(segments->texts[at]) + 1;
        }
    }
    return bytes < SMALL_BATCH_BYTES;
}

static bool run_as_read(Call *call, bool with_hash, Scoring *scoring) {
    if (is_small_batch(call)) {
        settings_use_threads(&call->settings, 1);
    }
    *scoring =
        (Scoring){.settings = call->settings, .scorer = call->scorer, .listener = &call->listener};
    SystemLoading loader = {.call = call, .scoring = scoring};
    bool ok = list_tasks(&loader);
    size_t references = scoring->others.count + 1;
    ok = ok && name_tasks(&loader, 0, references) &&
         name_tasks(&loader, references, scoring->systems.count) &&
         name_tasks(&loader, references + scoring->systems.count, scoring->control != NULL) &&
         rename_systems(call, scoring) && run_phase(&loader, read_phase, "Reading") &&
         run_phase(&loader, join_phase, "Joining") && settle_joins(&loader);
    free(loader.tasks.items);
    return ok && check_coverage(call, scoring) &&
           (with_hash && !scoring->reference.settled
                ? parallel_pair(call->settings.threads, run_scoring, hash_reference, scoring,
                                call->error)
                : scoring_run(scoring, call->error));
}

bool load_and_score(Call *call, bool with_hash, Scoring *scoring) {
    const Argument *last = &call->arguments[call->argument_count - 1];
    if (call->argument_count > 2 && last->kind != ARGUMENT_TEXT && call->settings.control &&
        strcmp(last->name, call->settings.control) == 0) {
        call->settings.control_in_memory = true;
        call->argument_count--;
    }
    call->scores = true;
    if (run_as_read(call, with_hash, scoring)) {
        return weigh_ambiguities(call, scoring, run_as_read) &&
               (call->settings.any_scripts || ask_about_scripts(scoring, call->error));
    }
    /* A wrong guess in reading often shows as a join that cannot be made. */
    if (call->error->status == STATUS_BAD_INPUT) {
        weigh_ambiguities(call, NULL, run_as_read);
    }
    return false;
}

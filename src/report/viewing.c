/* A viewer for each worker of a parallel run. */
#include "report/viewing.h"

#include "base/parallel.h"

const char *const EDIT_NAMES[] = {[EDIT_HIT] = "hit",
                                  [EDIT_SUBSTITUTION] = "substitution",
                                  [EDIT_DELETION] = "deletion",
                                  [EDIT_INSERTION] = "insertion"};

typedef struct {
    const Scoring *scoring;
    ViewingTask *task;
    void *context;
    Viewer *viewers[MAX_THREADS];
} Viewing;

static bool view_piece(void *context, size_t worker, size_t from, size_t to, Error *error) {
    Viewing *viewing = context;
    Viewer **viewer = &viewing->viewers[worker];
    if (!*viewer) {
        *viewer = viewer_new(viewing->scoring, error);
    }
    return *viewer && viewing->task(viewing->context, *viewer, worker, from, to, error);
}

size_t viewing_step(size_t count) {
    return size_min(count / 64 + 1, 512);
}

bool view_in_parallel(const Scoring *scoring, size_t count, const char *label, ViewingTask *task,
                      void *context, Error *error) {
    Viewing viewing = {scoring, task, context, {NULL}};
    ParallelPlan plan = {scoring->settings.threads, count, viewing_step(count), scoring->listener,
                         label};
    bool done = parallel_run(plan, view_piece, &viewing, error);
    for (size_t i = 0; i < MAX_THREADS; i++) {
        if (viewing.viewers[i]) {
            viewer_free(viewing.viewers[i]);
        }
    }
    return done;
}

uint64_t segment_word_errors(const Scoring *scoring, size_t segment) {
    size_t headline = scoring_headline(scoring);
    uint64_t errors = 0;
    for (size_t i = 0; i < scoring->systems.count; i++) {
        errors += edits_errors(scoring->systems.items[i].counts[headline][segment].words);
    }
    return errors;
}

/* A work queue over threads. */
#include "base/parallel.h"

#include "base/array.h"

#include <stdatomic.h>

typedef struct {
    ParallelPlan plan;
    ParallelTask *task;
    void *context;
    atomic_size_t next;
    atomic_bool stop;
    size_t failed_at; /* this and `error` change only in keep_earliest */
    Error *error;
} Queue;

typedef struct {
    Queue *queue;
    size_t from;
    Error error;
} Attempt;

static void keep_earliest(void *context, size_t thread) {
    (void)thread;
    const Attempt *failed = context;
    if (failed->from < failed->queue->failed_at) {
        failed->queue->failed_at = failed->from;
        *failed->queue->error = failed->error;
    }
}

static void work(void *context, size_t thread) {
    Queue *queue = context;
    const ParallelPlan *plan = &queue->plan;
    Attempt attempt;
    attempt.queue = queue;
    while (!queue->stop &&
           (attempt.from = atomic_fetch_add(&queue->next, plan->step)) < plan->count) {
        if (thread == 0 && plan->label) {
            report_progress(plan->listener, plan->label, attempt.from, plan->count);
        }
        size_t to = size_min(attempt.from + plan->step, plan->count);
        if (!queue->task(queue->context, thread, attempt.from, to, &attempt.error)) {
            queue->stop = true;
            os_run_alone(keep_earliest, &attempt);
        }
    }
}

bool parallel_run(ParallelPlan plan, ParallelTask *task, void *context, Error *error) {
    plan.step = size_max(plan.step, 1);
    Queue queue = {
        .plan = plan, .task = task, .context = context, .failed_at = SIZE_MAX, .error = error};
    /* A thread that cannot start only leaves more work to the others. */
    os_run_threads(size_min(plan.threads, (plan.count + plan.step - 1) / plan.step), work, &queue);
    if (plan.label) {
        report_progress(plan.listener, plan.label, plan.count, plan.count);
    }
    return queue.failed_at == SIZE_MAX;
}

typedef struct {
    WholeTask *tasks[2];
    void *context;
    Error *errors[2];
    bool ok[2];
} TaskPair;

static void do_task(void *context, size_t thread) {
    TaskPair *pair = context;
    pair->ok[thread] = pair->tasks[thread](pair->context, pair->errors[thread]);
}

bool parallel_pair(size_t threads, WholeTask *own, WholeTask *beside, void *context, Error *error) {
    Error other;
    TaskPair pair = {{own, beside}, context, {error, &other}, {false, false}};
    if (os_run_threads(size_min(threads, 2), do_task, &pair) < 2) {
        return pair.ok[0] && beside(context, error);
    }
    if (pair.ok[0] && !pair.ok[1]) {
        *error = other;
    }
    return pair.ok[0] && pair.ok[1];
}

void *per_thread_new(size_t count, size_t item_size) {
    void *items = aligned_alloc(CACHE_LINE, count * item_size);
    return items ? memset(items, 0, count * item_size) : NULL;
}

/* A work queue over POSIX threads. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): asks for sched_getaffinity */
#include "base/parallel.h"

#include "base/array.h"
#include "base/locale.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    ParallelPlan plan;
    ParallelTask *task;
    void *context;
    locale_t locale;
    atomic_size_t next;
    atomic_bool stop;
    pthread_mutex_t lock; /* guards the two fields below */
    size_t failed_at;
    Error *error;
} Queue;

typedef struct {
    Queue *queue;
    size_t number;
    pthread_t thread;
} QueueWorker;

static void record_failure(Queue *queue, size_t from, const Error *error) {
    atomic_store(&queue->stop, true);
    pthread_mutex_lock(&queue->lock);
    if (from < queue->failed_at) {
        queue->failed_at = from;
        *queue->error = *error;
    }
    pthread_mutex_unlock(&queue->lock);
}

static void work(Queue *queue, size_t worker) {
    const ParallelPlan *plan = &queue->plan;
    Error error;
    while (!atomic_load(&queue->stop)) {
        size_t from = atomic_fetch_add(&queue->next, plan->step);
        if (from >= plan->count) {
            break;
        }
        if (worker == 0 && plan->label) {
            report_progress(plan->listener, plan->label, from, plan->count);
        }
        size_t to = size_min(from + plan->step, plan->count);
        if (!queue->task(queue->context, worker, from, to, &error)) {
            record_failure(queue, from, &error);
        }
    }
}

static void *start_worker(void *argument) {
    QueueWorker *worker = argument;
    uselocale(worker->queue->locale);
    work(worker->queue, worker->number);
    return NULL;
}

bool parallel_run(ParallelPlan plan, ParallelTask *task, void *context, Error *error) {
    plan.step = size_max(plan.step, 1);
    Queue queue = {.plan = plan,
                   .task = task,
                   .context = context,
                   .locale = uselocale((locale_t)0),
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .failed_at = SIZE_MAX,
                   .error = error};
    size_t pieces = (plan.count + plan.step - 1) / plan.step;
    size_t wanted = size_min(size_min(plan.threads, pieces), MAX_THREADS);
    QueueWorker workers[MAX_THREADS];
    size_t started = 1;
    /* A thread that cannot start only leaves more work to the others. */
    for (; started < wanted; started++) {
        workers[started] = (QueueWorker){.queue = &queue, .number = started};
        if (pthread_create(&workers[started].thread, NULL, start_worker, &workers[started]) != 0) {
            break;
        }
    }
    work(&queue, 0);
    for (size_t i = 1; i < started; i++) {
        pthread_join(workers[i].thread, NULL);
    }
    pthread_mutex_destroy(&queue.lock);
    if (plan.label) {
        report_progress(plan.listener, plan.label, plan.count, plan.count);
    }
    return queue.failed_at == SIZE_MAX;
}

typedef struct {
    WholeTask *task;
    void *context;
    locale_t locale;
    bool ok;
    Error error;
} Companion;

static void *start_companion(void *argument) {
    Companion *companion = argument;
    uselocale(companion->locale);
    companion->ok = companion->task(companion->context, &companion->error);
    return NULL;
}

bool parallel_pair(size_t threads, WholeTask *own, WholeTask *beside, void *context, Error *error) {
    Companion companion = {.task = beside, .context = context, .locale = uselocale((locale_t)0)};
    pthread_t thread;
    if (threads < 2 || pthread_create(&thread, NULL, start_companion, &companion) != 0) {
        return own(context, error) && beside(context, error);
    }
    bool ok = own(context, error);
    pthread_join(thread, NULL);
    if (ok && !companion.ok) {
        *error = companion.error;
    }
    return ok && companion.ok;
}

void *per_thread_new(size_t count, size_t item_size) {
    void *items = aligned_alloc(CACHE_LINE, count * item_size);
    return items ? memset(items, 0, count * item_size) : NULL;
}

size_t processor_count(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return size_min((size_t)CPU_COUNT(&allowed), MAX_THREADS);
    }
#endif
#ifdef _SC_NPROCESSORS_ONLN
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count < 1 ? 1 : size_min((size_t)count, MAX_THREADS);
#else
    return 1;
#endif
}

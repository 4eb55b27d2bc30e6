/* Running numbered pieces of work on several threads. */
#pragma once

#include "base/error.h"
#include "os/os.h"

enum { CACHE_LINE = 64 };

/* Does items `from` up to `to`. `worker` is below the thread count, and no two calls at one time
   share it, so it can index per-thread memory. */
typedef bool ParallelTask(void *context, size_t worker, size_t from, size_t to, Error *error);

typedef struct {
    size_t threads;           /* at most this many, the caller's included */
    size_t count;             /* items */
    size_t step;              /* items handed out at a time; `from` is a multiple of it */
    const Listener *listener; /* may be NULL */
    const char *label;        /* the task's name in progress reports; NULL for none */
} ParallelPlan;

/* When several pieces fail, the error is that of the earliest, whatever the thread count. */
bool parallel_run(ParallelPlan plan, ParallelTask *task, void *context, Error *error);

typedef bool WholeTask(void *context, Error *error);

/* Does `own` on the caller's thread and `beside` on another, or afterwards when there is no other.
   When both fail, the error is that of `own`. */
bool parallel_pair(size_t threads, WholeTask *own, WholeTask *beside, void *context, Error *error);

/* Zeroed memory for `count` workers, to free. Their type is aligned to CACHE_LINE, so that no two
   threads write to one line. NULL when memory runs out. */
void *per_thread_new(size_t count, size_t item_size);

/* Threads, their locales and memory through POSIX. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): asks for sched_getaffinity */
#include "os/os.h"

#include <locale.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

typedef struct {
    OsWork *work;
    void *context;
    size_t number;
    locale_t locale;
    pthread_t handle;
} OsThread;

static void *start_thread(void *argument) {
    const OsThread *thread = argument;
    uselocale(thread->locale);
    thread->work(thread->context, thread->number);
    return NULL;
}

size_t os_run_threads(size_t count, OsWork *work, void *context) {
    OsThread threads[MAX_THREADS];
    size_t started = 1;
    for (; started < count && started < MAX_THREADS; started++) {
        OsThread *thread = &threads[started];
        *thread = (OsThread){
            .work = work, .context = context, .number = started, .locale = uselocale((locale_t)0)};
        if (pthread_create(&thread->handle, NULL, start_thread, thread) != 0) {
            break;
        }
    }
    work(context, 0);
    for (size_t i = 1; i < started; i++) {
        pthread_join(threads[i].handle, NULL);
    }
    return started;
}

size_t os_processors(void) {
    long count = 0;
#ifdef __linux__
    cpu_set_t allowed;
    count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 0;
#endif
    count = count ? count : sysconf(_SC_NPROCESSORS_ONLN);
    return count < 1 ? 1 : count > MAX_THREADS ? MAX_THREADS : (size_t)count;
}

void os_run_alone(OsWork *work, void *context) {
    /* The library's only mutable global. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    work(context, 0);
    pthread_mutex_unlock(&lock);
}

void os_run_uninterrupted(OsWork *work, void *context) {
    sigset_t all;
    sigset_t earlier;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &earlier);
    work(context, 0);
    pthread_sigmask(SIG_SETMASK, &earlier, NULL);
}

void os_use_large_pages(void *memory, size_t size) {
#ifdef __linux__
    size_t offset = (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)memory - offset, offset + size, MADV_HUGEPAGE);
#else
    (void)memory, (void)size;
#endif
}

void *os_enter_c_locale(void) {
    locale_t ours = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return ours ? uselocale(ours) : NULL;
}

void os_leave_c_locale(void *earlier) {
    if (earlier) {
        freelocale(uselocale(earlier));
    }
}

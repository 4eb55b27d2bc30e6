/* Runs the program again and again in one process, each time with one fault. The linker sends the
   program's own calls here (see tools/make/faults.mk); other libraries' calls are not touched,
   except for cJSON's allocations.

   A line "KIND N" on standard input asks for a run whose Nth allocation (KIND m) or file
   operation (f) fails, or that gets SIGKILL (k) or SIGTERM (t) before its Nth file operation.
   The run's output goes to the
   files ../stdout and ../stderr. The reply is "STATUS COUNT LEAKED", where COUNT is how many
   allocations or operations there were, and a leak may be of memory or of a file descriptor. */
#include <cJSON.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DESCRIPTORS_WATCHED = 64 };

static struct {
    char kind;
    unsigned long target;
    atomic_ulong count;
} fault;

static bool allocation_fails(void) {
    bool fails = fault.kind == 'm' && ++fault.count == fault.target;
    if (fails) {
        errno = ENOMEM;
    }
    return fails;
}

static bool operation_fails(void) {
    if (!fault.kind || fault.kind == 'm' || ++fault.count != fault.target) {
        return false;
    }
    if (fault.kind != 'f') {
        raise(fault.kind == 'k' ? SIGKILL : SIGTERM);
        return false;
    }
    errno = ENOSPC;
    return true;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker's and the
   sanitizer's names */
#define WRAP(Type, name, parameters, arguments, fails, failure)                                    \
    Type __real_##name parameters;                                                                 \
    Type __wrap_##name parameters;                                                                 \
    Type __wrap_##name parameters {                                                                \
        return fails() ? failure : __real_##name arguments;                                        \
    }

WRAP(void *, malloc, (size_t size), (size), allocation_fails, NULL)
WRAP(void *, calloc, (size_t count, size_t size), (count, size), allocation_fails, NULL)
WRAP(void *, realloc, (void *old, size_t size), (old, size), allocation_fails, NULL)
WRAP(void *, aligned_alloc, (size_t unit, size_t size), (unit, size), allocation_fails, NULL)
WRAP(ssize_t, write, (int to, const void *bytes, size_t size), (to, bytes, size), operation_fails,
     -1)
WRAP(int, mkdir, (const char *path, mode_t mode), (path, mode), operation_fails, -1)
WRAP(int, renameat, (int a, const char *from, int b, const char *to), (a, from, b, to),
     operation_fails, -1)

int __real_main(int count, char **words);
int __wrap_main(int count, char **words);

/* Both are NULL in a build without AddressSanitizer. */
__attribute__((weak)) size_t __sanitizer_get_current_allocated_bytes(void);
__attribute__((weak)) int __lsan_do_recoverable_leak_check(void);
/* NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses) */

static size_t bytes_in_use(void) {
    return __sanitizer_get_current_allocated_bytes ? __sanitizer_get_current_allocated_bytes() : 0;
}

static int descriptors_in_use(void) {
    int count = 0;
    for (int descriptor = 0; descriptor < DESCRIPTORS_WATCHED; descriptor++) {
        count += fcntl(descriptor, F_GETFD) >= 0;
    }
    return count;
}

static void redirect(int descriptor, const char *path) {
    int file = open(path, O_WRONLY | O_CREAT, 0666);
    if (file < 0 || dup2(file, descriptor) < 0) {
        abort();
    }
    close(file);
}

int __wrap_main(int count, char **words) { /* NOLINT(bugprone-reserved-identifier) */
    int replies = dup(STDOUT_FILENO);
    cJSON_InitHooks(&(cJSON_Hooks){__wrap_malloc, free});
    for (char request[64]; fgets(request, sizeof request, stdin);) {
        fault.target = strtoul(request + 1, NULL, 10);
        fault.count = 0;
        redirect(STDOUT_FILENO, "../stdout");
        redirect(STDERR_FILENO, "../stderr");
        size_t bytes = bytes_in_use();
        int descriptors = descriptors_in_use();
        fault.kind = request[0];
        int status = __real_main(count, words);
        fault.kind = 0;
        /* The search for leaks is slow, and memory that grew may be only a cache of ICU's. */
        bool leaked = descriptors_in_use() != descriptors ||
                      (bytes_in_use() != bytes && __lsan_do_recoverable_leak_check());
        dprintf(replies, "%d %lu %d\n", status, (unsigned long)fault.count, leaked);
    }
    return 0;
}

/* Advice to the kernel, where it takes any. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier): glibc declares madvise only under this */
#define _DEFAULT_SOURCE
#include "base/pages.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum { WORTHWHILE_BYTES = 1 << 18 };

void prepare_pages(void *block, size_t size) {
#if defined(MADV_HUGEPAGE) && defined(MADV_POPULATE_WRITE)
    long page = sysconf(_SC_PAGESIZE);
    if (block && size >= WORTHWHILE_BYTES && page > 0) {
        /* Advice that covers whole mappings does not split them, so realloc can still move them. */
        size_t lead = (uintptr_t)block % (size_t)page;
        (void)madvise((char *)block - lead, size + lead, MADV_HUGEPAGE);
        (void)madvise((char *)block - lead, size + lead, MADV_POPULATE_WRITE);
    }
#else
    (void)block;
    (void)size;
#endif
}

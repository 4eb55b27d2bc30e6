/* Temporary names made of the machine and the process id. */
#include "base/temporary.h"

#include "base/hash.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define PREFIX ".orthofold-partial-"
enum { HOST_ROOM = 256, SECONDS_IN_DAY = 24 * 60 * 60 };

/* The start of the names of all processes whose ids mean the same as ours. Containers can share a
   host's name and still number their processes apart, which Linux shows in /proc. */
static TemporaryName machine_prefix(void) {
    struct stat processes = {0};
    char machine[HOST_ROOM + 32] = "";
    if (gethostname(machine, HOST_ROOM) != 0) {
        machine[0] = '\0';
    }
    if (stat("/proc/self/ns/pid", &processes) == 0) {
        snprintf(machine + strlen(machine), 32, " %llu", (unsigned long long)processes.st_ino);
    }
    TemporaryName name;
    snprintf(name.text, sizeof name.text, PREFIX "%.8s-", digest_of(span_of(machine)).hex);
    return name;
}

TemporaryName temporary_name(size_t number, unsigned attempt) {
    TemporaryName name = machine_prefix();
    size_t size = strlen(name.text);
    snprintf(name.text + size, sizeof name.text - size, "%ld-%zu-%u", (long)getpid(), number,
             attempt);
    return name;
}

bool is_temporary_name(const char *name) {
    return span_starts_with(span_of(name), PREFIX);
}

static bool is_abandoned(const char *path, const char *name) {
    struct stat status;
    if (lstat(path, &status) != 0 || status.st_uid != geteuid()) {
        return false;
    }
    TemporaryName ours = machine_prefix();
    if (!span_starts_with(span_of(name), ours.text)) {
        return difftime(time(NULL), status.st_ctime) > SECONDS_IN_DAY;
    }
    long process = strtol(name + strlen(ours.text), NULL, 10);
    return process > 0 && process <= INT_MAX && kill((pid_t)process, 0) != 0 && errno == ESRCH;
}

void temporary_sweep(Span folder) {
    char path[PATH_ROOM];
    folder = folder.size ? folder : span_of(".");
    size_t size = (size_t)snprintf(path, sizeof path, "%.*s/", SPAN_ARGS(folder));
    DIR *listing = size < sizeof path ? opendir(path) : NULL;
    if (!listing) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(listing));) {
        size_t room = sizeof path - size;
        if (is_temporary_name(entry->d_name) &&
            (size_t)snprintf(path + size, room, "%s", entry->d_name) < room &&
            is_abandoned(path, entry->d_name)) {
            unlink(path);
        }
    }
    closedir(listing);
}

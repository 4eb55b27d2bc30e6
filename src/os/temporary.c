/* Unfinished files. Their names hold the machine and the process, so that a later run can remove
   what a killed one left. */
#include "os/os.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { NAME_ATTEMPTS = 1000, NAME_ROOM = 96, HOST_ROOM = 256, SECONDS_IN_DAY = 24 * 60 * 60 };

/* The start of the names of all processes whose ids mean the same as ours. Containers can share a
   host's name and still number their processes apart, which Linux shows in /proc. */
static void machine_prefix(char prefix[NAME_ROOM]) {
    char host[HOST_ROOM] = "";
    gethostname(host, sizeof host - 1);
    uint32_t hash = (uint32_t)os_status("/proc/self/ns/pid", -1).inode;
    for (const char *at = host; *at; at++) {
        hash = hash * 31 + (uint8_t)*at;
    }
    snprintf(prefix, NAME_ROOM, OS_TEMPORARY_PREFIX "%08x-", (unsigned)hash);
}

int os_create_temporary(const char *path, size_t number, char **temporary) {
    const char *slash = strrchr(path, '/');
    int folder_size = slash ? (int)(slash - path) + 1 : 0;
    size_t room = (size_t)folder_size + NAME_ROOM + NAME_ROOM;
    char *name = malloc(room);
    char prefix[NAME_ROOM];
    machine_prefix(prefix);
    int file = -1;
    errno = name ? EEXIST : ENOMEM;
    for (int attempt = 0; name && file < 0 && errno == EEXIST && attempt < NAME_ATTEMPTS;
         attempt++) {
        snprintf(name, room, "%.*s%s%ld-%zu-%d", folder_size, path, prefix, (long)getpid(), number,
                 attempt);
        file = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    }
    if (file < 0) {
        int reason = errno;
        free(name);
        errno = reason;
        return -1;
    }
    /* A file system without permissions may refuse, which does no harm. */
    struct stat replaced;
    if (stat(path, &replaced) == 0) {
        fchmod(file, replaced.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    }
    *temporary = name;
    return file;
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_abandoned(const char *path, const char *name) {
    struct stat status;
    if (lstat(path, &status) != 0 || status.st_uid != geteuid()) {
        return false;
    }
    char ours[NAME_ROOM];
    machine_prefix(ours);
    if (!starts_with(name, ours)) {
        return difftime(time(NULL), status.st_ctime) > SECONDS_IN_DAY;
    }
    long process = strtol(name + strlen(ours), NULL, 10);
    return process > 0 && process <= INT_MAX && kill((pid_t)process, 0) != 0 && errno == ESRCH;
}

static bool remove_if_abandoned(void *context, const char *name) {
    const char *folder = *(const char **)context;
    char path[PATH_MAX];
    if (starts_with(name, OS_TEMPORARY_PREFIX) &&
        (size_t)snprintf(path, sizeof path, "%s/%s", folder, name) < sizeof path &&
        is_abandoned(path, name)) {
        unlink(path);
    }
    return true;
}

void os_sweep_temporaries(const char *folder) {
    os_list(folder, remove_if_abandoned, &folder);
}

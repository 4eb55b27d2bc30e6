/* Files and folders through POSIX. */
#include "os/os.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* Half a minute in all. */
enum { LOCK_ATTEMPTS = 1500, LOCK_PAUSE_NANOSECONDS = 20000000 };

OsStatus os_status(const char *path, int file) {
    struct stat status;
    bool found = (path ? lstat(path, &status) : fstat(file, &status)) == 0;
    bool is_link = found && path && S_ISLNK(status.st_mode);
    if (!found || (is_link && stat(path, &status) != 0)) {
        return (OsStatus){.kind = OS_MISSING, .is_link = is_link};
    }
    OsKind kind = S_ISREG(status.st_mode)   ? OS_FILE
                  : S_ISDIR(status.st_mode) ? OS_FOLDER
                                            : OS_OTHER;
    return (OsStatus){kind, is_link, (uint64_t)status.st_size, (uint64_t)status.st_dev,
                      (uint64_t)status.st_ino};
}

/* NOLINTNEXTLINE(readability-non-const-parameter): on Windows it changes the path */
void os_standard_path(char *path) {
    (void)path;
}

char *os_real_path(const char *path) {
    return realpath(path, NULL);
}

char *os_link_target(const char *path) {
    char target[PATH_MAX];
    ssize_t size = readlink(path, target, sizeof target);
    return size < 0 ? NULL : strndup(target, (size_t)size);
}

/* A file system without locks gives no protection, which is no reason to refuse. */
static int lock_folder(const char *path) {
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (int attempt = 0;
         folder >= 0 && flock(folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; attempt++) {
        if (attempt == LOCK_ATTEMPTS) {
            close(folder);
            errno = EWOULDBLOCK;
            return -1;
        }
        nanosleep(&(struct timespec){.tv_nsec = LOCK_PAUSE_NANOSECONDS}, NULL);
    }
    return folder;
}

int os_open(const char *path, OsMode mode) {
    return mode == OS_LOCK
               ? lock_folder(path)
               : open(path, (mode == OS_READ ? O_RDONLY : O_WRONLY | O_APPEND) | O_CLOEXEC);
}

ptrdiff_t os_read(int file, uint64_t offset, void *bytes, size_t size) {
    ssize_t got = 0;
    do {
        got = offset == OS_NEXT ? read(file, bytes, size) : pread(file, bytes, size, (off_t)offset);
    } while (got < 0 && errno == EINTR);
    return got;
}

bool os_write(int file, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t written = write(file, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

bool os_close(int file) {
    return close(file) == 0;
}

bool os_list(const char *folder, bool (*found)(void *context, const char *name), void *context) {
    DIR *listing = opendir(folder);
    bool ok = listing != NULL;
    while (ok) {
        errno = 0;
        const struct dirent *entry = readdir(listing);
        if (!entry) {
            ok = errno == 0;
            break;
        }
        ok = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 ||
             found(context, entry->d_name);
    }
    int reason = errno;
    if (listing) {
        closedir(listing);
    }
    errno = reason;
    return ok;
}

bool os_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool os_rename(const char *from, const char *to) {
    return renameat(AT_FDCWD, from, AT_FDCWD, to) == 0;
}

bool os_remove(const char *path) {
    return remove(path) == 0;
}

/* A folder's stand-in, through hard links and an atomic exchange of names. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): asks for renameat2 and flock */
#include "base/stand_in.h"

#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* More than a results folder has. Anything larger is a working folder, best left in its place. */
enum { MOST_ENTRIES = 500, MOST_DEPTH = 4, LOCK_ATTEMPTS = 100, LOCK_PAUSE_NANOSECONDS = 10000000 };

static bool exchange(const StandIn *stand_in) {
#if defined(RENAME_EXCHANGE)
    return renameat2(AT_FDCWD, stand_in->place, AT_FDCWD, stand_in->aside, RENAME_EXCHANGE) == 0;
#elif defined(RENAME_SWAP)
    return renamex_np(stand_in->place, stand_in->aside, RENAME_SWAP) == 0;
#else
    (void)stand_in;
    errno = ENOTSUP;
    return false;
#endif
}

static int open_folder(int parent, const char *name) {
    return openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

static void close_if_open(int descriptor) {
    if (descriptor >= 0) {
        close(descriptor);
    }
}

static bool link_folder(int from, const char *name, int to, unsigned depth, size_t *entries);

static bool link_entry(int from, const char *name, int to, unsigned depth, size_t *entries) {
    struct stat status;
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || is_temporary_name(name)) {
        return true;
    }
    if (++*entries > MOST_ENTRIES || fstatat(from, name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
        status.st_uid != geteuid()) {
        return false;
    }
    if (!S_ISDIR(status.st_mode)) {
        return S_ISREG(status.st_mode) && linkat(from, name, to, name, 0) == 0;
    }
    int copy = depth < MOST_DEPTH && mkdirat(to, name, S_IRWXU) == 0 ? open_folder(to, name) : -1;
    bool ok = copy >= 0 && link_folder(from, name, copy, depth + 1, entries);
    close_if_open(copy);
    return ok;
}

/* Fills the empty folder `to` like the folder `name` in `from`, and gives it the same access. */
static bool link_folder(int from, const char *name, int to, unsigned depth, size_t *entries) {
    struct stat status;
    int original = open_folder(from, name);
    DIR *listing = original >= 0 ? fdopendir(original) : NULL;
    if (!listing) {
        close_if_open(original);
        return false;
    }
    bool ok = fstat(original, &status) == 0 && (status.st_mode & S_IRWXU) == S_IRWXU &&
              fchown(to, status.st_uid, status.st_gid) == 0;
    while (ok) {
        errno = 0;
        const struct dirent *entry = readdir(listing);
        if (!entry) {
            ok = errno == 0 && fchmod(to, status.st_mode & 07777) == 0;
            break;
        }
        ok = link_entry(original, entry->d_name, to, depth, entries);
    }
    closedir(listing);
    return ok;
}

/* Gives up after a second, because the holder need not be another run of ours. */
static bool lock(int descriptor) {
    for (int attempt = 0; attempt < LOCK_ATTEMPTS; attempt++) {
        if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) {
            return true;
        }
        if (errno != EWOULDBLOCK) {
            break;
        }
        nanosleep(&(struct timespec){.tv_nsec = LOCK_PAUSE_NANOSECONDS}, NULL);
    }
    return false;
}

/* Sets the two paths and locks the parent. */
static bool take_place(StandIn *stand_in, Span folder) {
    char *aside = stand_in->aside;
    if (snprintf(aside, PATH_ROOM, "%.*s", SPAN_ARGS(folder)) >= PATH_ROOM ||
        !realpath(aside, stand_in->place) || strcmp(stand_in->place, "/") == 0) {
        return false;
    }
    Span parent = path_folder(span_of(stand_in->place));
    snprintf(aside, PATH_ROOM, "%.*s", SPAN_ARGS(parent));
    stand_in->parent = open_folder(AT_FDCWD, aside);
    if (stand_in->parent < 0 || !lock(stand_in->parent)) {
        return false;
    }
    temporary_sweep(parent);
    size_t room = PATH_ROOM - parent.size;
    return (size_t)snprintf(aside + parent.size, room, "/%s", temporary_name(0, 0).text) < room;
}

bool stand_in_begin(StandIn *stand_in, Span folder) {
    stand_in->parent = stand_in->folder = -1;
    bool made = take_place(stand_in, folder) &&
                (stand_in->folder = open_folder(AT_FDCWD, stand_in->place)) >= 0 &&
                mkdirat(AT_FDCWD, stand_in->aside, S_IRWXU) == 0;
    int copy = stand_in->copy = made ? open_folder(AT_FDCWD, stand_in->aside) : -1;
    size_t entries = 0;
    bool ok = copy >= 0 && lock(copy) && link_folder(stand_in->folder, ".", copy, 0, &entries) &&
              exchange(stand_in);
    if (!ok) {
        close_if_open(copy);
        if (made) {
            temporary_remove(stand_in->aside);
        }
        close_if_open(stand_in->folder);
        close_if_open(stand_in->parent);
    }
    return ok;
}

bool stand_in_end(StandIn *stand_in, bool changed) {
    bool ok = changed && exchange(stand_in);
    int reason = errno;
    close(stand_in->folder);
    temporary_remove(stand_in->aside);
    close(stand_in->copy);
    close(stand_in->parent);
    errno = reason;
    return ok;
}

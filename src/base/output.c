/* Atomic file output through temporary names. */
#include "base/output.h"

#include "base/file.h"
#include "base/temporary.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { NAME_ATTEMPTS = 1000, MAX_LINKS = 40, HEAD_BYTES = 4096 };
/* Half a minute in all. */
enum { HOLD_ATTEMPTS = 1500, HOLD_PAUSE_NANOSECONDS = 20000000 };

static OutputFile *current_file(Outputs *outputs) {
    return &outputs->files.items[outputs->files.count - 1];
}

static bool write_bytes(void *context, Span bytes, Error *error) {
    Outputs *outputs = context;
    hasher_add(&outputs->hasher, bytes);
    while (bytes.size) {
        ssize_t written = write(outputs->descriptor, bytes.data, bytes.size);
        if (written < 0 && errno != EINTR) {
            return fail_write(error, current_file(outputs)->path, "cannot write the file");
        }
        bytes = span_slice(bytes, written > 0 ? (size_t)written : 0, bytes.size);
    }
    return true;
}

static bool make_folders(Outputs *outputs, Span folder, Error *error) {
    for (size_t end = 1; end <= folder.size; end++) {
        if (end < folder.size && folder.data[end] != '/') {
            continue;
        }
        Strings *made = &outputs->made_folders;
        if (!strings_add(made, span_slice(folder, 0, end))) {
            return fail_memory(error);
        }
        char *path = made->items[made->count - 1];
        if (mkdir(path, 0777) == 0) {
            continue;
        }
        int reason = errno;
        bool exists = path_is_folder(path);
        if (!exists) {
            errno = reason;
            fail_write(error, path, "cannot make the folder");
        }
        free(path);
        made->count--;
        if (!exists) {
            return false;
        }
    }
    return true;
}

/* Whether the open folder is ours now, and still has that name. A file system without locks gives
   no protection, which is no reason to refuse. */
static bool take_folder(int descriptor, const char *folder) {
    struct stat held;
    struct stat named;
    return (flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) &&
           fstat(descriptor, &held) == 0 && stat(folder, &named) == 0 &&
           held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

bool outputs_hold_folder(Outputs *outputs, const char *folder, Error *error) {
    for (int attempt = 0; attempt < HOLD_ATTEMPTS; attempt++) {
        if (!make_folders(outputs, span_of(folder), error)) {
            return false;
        }
        int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (descriptor < 0 && errno != ENOENT) {
            /* A folder may let us write although we cannot read it. */
            return errno == EACCES || fail_write(error, folder, "cannot open the folder");
        }
        if (descriptor >= 0 && take_folder(descriptor, folder)) {
            outputs->folder_lock = descriptor;
            outputs->holds_folder = true;
            return true;
        }
        if (descriptor >= 0) {
            close(descriptor);
        }
        nanosleep(&(struct timespec){.tv_nsec = HOLD_PAUSE_NANOSECONDS}, NULL);
    }
    return fail_with(error, STATUS_WRITE_FAILED, folder, 0,
                     "another run is writing to this folder; wait for it, or choose another");
}

bool outputs_is_input(const Outputs *outputs, const char *path) {
    struct stat status;
    bool exists = outputs->inputs && stat(path, &status) == 0 && S_ISREG(status.st_mode);
    for (size_t i = 0; exists && i < outputs->inputs->count; i++) {
        if (path_same_file(path, outputs->inputs->items[i])) {
            return true;
        }
    }
    return false;
}

static bool check_target(const Outputs *outputs, const char *path, Error *error) {
    if (outputs_is_input(outputs, path)) {
        return fail_input(error, path, 0,
                          "this file is an input and would be overwritten; "
                          "choose another place for the output");
    }
    for (size_t i = 0; i + 1 < outputs->files.count; i++) {
        if (strcmp(outputs->files.items[i].path, path) == 0) {
            return fail_usage(error, "two outputs would both be written to %s", path);
        }
    }
    if (path_is_folder(path)) {
        return fail_input(error, path, 0, "this is a folder, where a file is to be written");
    }
    return true;
}

/* A file that was kept private stays so when it is replaced. File systems without permissions may
   refuse, which does no harm. */
static void keep_permissions(const char *path, int descriptor) {
    struct stat status;
    if (stat(path, &status) == 0) {
        fchmod(descriptor, status.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    }
}

static int open_temporary(OutputFile *file, size_t number) {
    Span folder = path_folder(span_of(file->path));
    if (number == 1 || !span_equal(folder, path_folder(span_of(file[-1].path)))) {
        temporary_sweep(folder);
    }
    for (unsigned attempt = 0; attempt < NAME_ATTEMPTS; attempt++) {
        char *path = path_join(folder, temporary_name(number, attempt).text);
        if (!path) {
            errno = ENOMEM;
            return -1;
        }
        int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0) {
            file->temporary = path;
            keep_permissions(file->path, descriptor);
            return descriptor;
        }
        int reason = errno;
        free(path);
        errno = reason;
        if (reason != EEXIST) {
            break;
        }
    }
    return -1;
}

/* Renaming over /dev/stdout, a device or a pipe would replace it, so those are written to. */
static bool is_written_directly(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 &&
           (!S_ISREG(status.st_mode) || span_starts_with(span_of(path), "/dev/std") ||
            span_starts_with(span_of(path), "/dev/fd/"));
}

bool outputs_may_replace(const char *path, const char *sign, const char *kind, Error *error) {
    if (!path_exists(path) || is_written_directly(path)) {
        return true;
    }
    char head[HEAD_BYTES] = "";
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t size = descriptor < 0 ? -1 : read(descriptor, head, sizeof head - 1);
    bool ok = size >= 0 || fail_write(error, path, "cannot tell what would be replaced");
    if (descriptor >= 0) {
        close(descriptor);
    }
    head[strcspn(head, "\n")] = '\0';
    return ok && (!size || strstr(head, sign) ||
                  fail_input(error, path, 0,
                             "this file would be replaced, and is not %s; if it is an input, the "
                             "output's name is missing, and otherwise choose another name",
                             kind));
}

/* Where a chain of symbolic links ends, whether or not a file is there. Takes over `path`. NULL
   when memory runs out. */
static char *follow_links(char *path) {
    char target[PATH_ROOM];
    for (int links = 0; path && links < MAX_LINKS && !is_written_directly(path); links++) {
        ssize_t size = readlink(path, target, sizeof target - 1);
        if (size < 0) {
            break;
        }
        target[size] = '\0';
        char *next = path_join(path_folder(span_of(path)), target);
        free(path);
        path = next;
    }
    return path;
}

Stream *outputs_begin(Outputs *outputs, const char *folder, const char *name, Error *error) {
    OutputFile fresh = {.path = path_join(span_of(folder), name)};
    fresh.path = folder ? fresh.path : follow_links(fresh.path);
    if (!fresh.path || !ARRAY_PUSH(outputs->files, fresh)) {
        free(fresh.path);
        fail_memory(error);
        return NULL;
    }
    OutputFile *file = current_file(outputs);
    if (!make_folders(outputs, path_folder(span_of(file->path)), error) ||
        !check_target(outputs, file->path, error)) {
        return NULL;
    }
    outputs->descriptor = is_written_directly(file->path)
                              ? open(file->path, O_WRONLY | O_APPEND | O_CLOEXEC)
                              : open_temporary(file, outputs->files.count);
    if (outputs->descriptor < 0) {
        (void)(errno == ENOMEM ? fail_memory(error)
                               : fail_write(error, file->path, "cannot create the file"));
        return NULL;
    }
    outputs->open = true;
    hasher_start(&outputs->hasher);
    buffer_clear(&outputs->stream.buffer);
    outputs->stream.deliver = write_bytes;
    outputs->stream.context = outputs;
    return &outputs->stream;
}

bool outputs_end(Outputs *outputs, Error *error) {
    if (!stream_flush(&outputs->stream, error)) {
        return false;
    }
    OutputFile *file = current_file(outputs);
    file->digest = hasher_finish(&outputs->hasher);
    outputs->open = false;
    return close(outputs->descriptor) == 0 ||
           fail_write(error, file->path, "cannot write the file");
}

bool outputs_write(Outputs *outputs, const char *folder, const char *name, Span content,
                   Error *error) {
    return outputs_begin(outputs, folder, name, error) && write_bytes(outputs, content, error) &&
           outputs_end(outputs, error);
}

bool outputs_write_json(Outputs *outputs, const char *folder, const char *name, const cJSON *value,
                        Error *error) {
    Stream *stream = outputs_begin(outputs, folder, name, error);
    if (stream) {
        json_print(value, &stream->buffer);
    }
    return stream && outputs_end(outputs, error);
}

bool outputs_adopt(Outputs *outputs, Outputs *other, Error *error) {
    Strings *folders = &outputs->made_folders;
    bool ok = ARRAY_RESERVE(outputs->files, outputs->files.count + other->files.count) &&
              ARRAY_RESERVE(*folders, folders->count + other->made_folders.count);
    for (size_t i = 0; ok && i < other->files.count; i++) {
        outputs->files.items[outputs->files.count++] = other->files.items[i];
    }
    for (size_t i = 0; ok && i < other->made_folders.count; i++) {
        folders->items[folders->count++] = other->made_folders.items[i];
    }
    if (ok) {
        other->files.count = other->made_folders.count = 0;
    }
    outputs_free(other);
    return ok || fail_memory(error);
}

static bool rename_each(Outputs *outputs, Error *error) {
    for (size_t i = 0; i < outputs->files.count; i++) {
        OutputFile *file = &outputs->files.items[i];
        if (file->temporary && renameat(AT_FDCWD, file->temporary, AT_FDCWD, file->path) != 0) {
            return fail_write(error, file->path, "cannot put the file in its place");
        }
        free(file->temporary);
        file->temporary = NULL;
    }
    return true;
}

bool outputs_commit(Outputs *outputs, Error *error) {
    /* Ctrl-C and the like take effect once the last file is in its place. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    bool ok = rename_each(outputs, error);
    for (size_t i = 0; ok && i < outputs->obsolete.count; i++) {
        unlink(outputs->obsolete.items[i]);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (ok) {
        strings_free(&outputs->made_folders);
    }
    return ok;
}

void outputs_free(Outputs *outputs) {
    if (outputs->open) {
        close(outputs->descriptor);
    }
    for (size_t i = 0; i < outputs->files.count; i++) {
        OutputFile *file = &outputs->files.items[i];
        if (file->temporary) {
            unlink(file->temporary);
        }
        free(file->temporary);
        free(file->path);
    }
    for (size_t i = outputs->made_folders.count; i-- > 0;) {
        rmdir(outputs->made_folders.items[i]);
    }
    if (outputs->holds_folder) {
        close(outputs->folder_lock);
    }
    free(outputs->files.items);
    strings_free(&outputs->made_folders);
    strings_free(&outputs->obsolete);
    buffer_free(&outputs->stream.buffer);
    *outputs = (Outputs){0};
}

/* Atomic file output through temporary names. */
#include "base/output.h"

#include "base/file.h"

#include <errno.h>

enum { MAX_LINKS = 40, HEAD_BYTES = 4096 };

static OutputFile *current_file(Outputs *outputs) {
    return &outputs->files.items[outputs->files.count - 1];
}

static bool write_bytes(void *context, Span bytes, Error *error) {
    Outputs *outputs = context;
    hasher_add(&outputs->hasher, bytes);
    return os_write(outputs->descriptor, bytes.data, bytes.size) ||
           fail_write(error, current_file(outputs)->path, "cannot write the file");
}

static bool make_folders(Outputs *outputs, Span folder, Error *error) {
    char *path = span_copy(folder);
    Span parent = path_folder(folder);
    Strings *made = &outputs->made_folders;
    bool ok = path || fail_memory(error);
    if (ok && folder.size && !path_is_folder(path)) {
        ok = (parent.size == folder.size || make_folders(outputs, parent, error)) &&
             (ARRAY_RESERVE(*made, made->count + 1) || fail_memory(error));
        if (ok && os_make_folder(path)) {
            made->items[made->count++] = path;
            return true;
        }
        /* Another run may have made it meanwhile. */
        ok = ok && ((errno == EEXIST && path_is_folder(path)) ||
                    fail_write(error, path, "cannot make the folder"));
    }
    free(path);
    return ok;
}

bool outputs_hold_folder(Outputs *outputs, const char *folder, Error *error) {
    /* A run that fails removes the folder that it made, which may be the one that we waited for. */
    while (make_folders(outputs, span_of(folder), error)) {
        int lock = os_open(folder, OS_LOCK);
        if (lock >= 0 && is_same_file(os_status(NULL, lock), path_status(folder))) {
            outputs->folder_lock = lock;
            outputs->holds_folder = true;
            return true;
        }
        if (lock >= 0) {
            os_close(lock);
        } else if (errno == EWOULDBLOCK) {
            return fail_with(
                error, STATUS_WRITE_FAILED, folder, 0,
                "another run is writing to this folder; wait for it, or choose another");
        } else if (errno != ENOENT || !folder[0]) {
            /* A folder may let us write although we cannot read it. */
            return errno == EACCES || fail_write(error, folder, "cannot open the folder");
        }
    }
    return false;
}

bool outputs_is_input(const Outputs *outputs, const char *path) {
    OsStatus status = path_status(path);
    for (size_t i = 0; status.kind == OS_FILE && outputs->inputs && i < outputs->inputs->count;
         i++) {
        if (is_same_file(status, path_status(outputs->inputs->items[i]))) {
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

/* The first file in each folder also clears away what killed runs left there. */
static int open_temporary(OutputFile *file, size_t number) {
    Span folder = path_folder(span_of(file->path));
    if (number == 1 || !span_equal(folder, path_folder(span_of(file[-1].path)))) {
        char *name = span_copy(folder.size ? folder : span_of("."));
        if (!name) {
            errno = ENOMEM;
            return -1;
        }
        os_sweep_temporaries(name);
        free(name);
    }
    return os_create_temporary(file->path, number, &file->temporary);
}

/* Renaming over /dev/stdout, a device or a pipe would replace it, so those are written to. */
static bool is_written_directly(const char *path) {
    OsKind kind = path_status(path).kind;
    return kind != OS_MISSING && (kind != OS_FILE || span_starts_with(span_of(path), "/dev/std") ||
                                  span_starts_with(span_of(path), "/dev/fd/"));
}

bool outputs_may_replace(const char *path, const char *sign, const char *kind, Error *error) {
    if (!path_exists(path) || is_written_directly(path)) {
        return true;
    }
    char head[HEAD_BYTES] = "";
    int file = os_open(path, OS_READ);
    ptrdiff_t size = file < 0 ? -1 : os_read(file, 0, head, sizeof head - 1);
    bool ok = size >= 0 || fail_write(error, path, "cannot tell what would be replaced");
    if (file >= 0) {
        os_close(file);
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
    for (int links = 0;
         path && links < MAX_LINKS && path_status(path).is_link && !is_written_directly(path);
         links++) {
        char *target = os_link_target(path);
        char *next = target ? path_join(path_folder(span_of(path)), target) : NULL;
        free(target);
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
                              ? os_open(file->path, OS_APPEND)
                              : open_temporary(file, outputs->files.count);
    if (outputs->descriptor < 0) {
        fail_write(error, file->path, "cannot create the file");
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
    return os_close(outputs->descriptor) || fail_write(error, file->path, "cannot write the file");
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

typedef struct {
    Outputs *outputs;
    Error *error;
    bool ok;
} Commit;

static void put_in_place(void *context, size_t thread) {
    (void)thread;
    Commit *commit = context;
    Outputs *outputs = commit->outputs;
    for (size_t i = 0; i < outputs->files.count; i++) {
        OutputFile *file = &outputs->files.items[i];
        if (file->temporary && !os_rename(file->temporary, file->path)) {
            fail_write(commit->error, file->path, "cannot put the file in its place");
            return;
        }
        free(file->temporary);
        file->temporary = NULL;
    }
    for (size_t i = 0; i < outputs->obsolete.count; i++) {
        os_remove(outputs->obsolete.items[i]);
    }
    strings_free(&outputs->made_folders);
    commit->ok = true;
}

bool outputs_commit(Outputs *outputs, Error *error) {
    Commit commit = {outputs, error, false};
    os_run_uninterrupted(put_in_place, &commit);
    return commit.ok;
}

void outputs_free(Outputs *outputs) {
    if (outputs->open) {
        os_close(outputs->descriptor);
    }
    for (size_t i = 0; i < outputs->files.count; i++) {
        OutputFile *file = &outputs->files.items[i];
        if (file->temporary) {
            os_remove(file->temporary);
        }
        free(file->temporary);
        free(file->path);
    }
    for (size_t i = outputs->made_folders.count; i-- > 0;) {
        os_remove(outputs->made_folders.items[i]);
    }
    if (outputs->holds_folder) {
        os_close(outputs->folder_lock);
    }
    free(outputs->files.items);
    strings_free(&outputs->made_folders);
    strings_free(&outputs->obsolete);
    buffer_free(&outputs->stream.buffer);
    *outputs = (Outputs){0};
}

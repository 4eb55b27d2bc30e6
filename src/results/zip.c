/* Unpacking a results folder or a frozen reference from a ZIP file, to verify it. */
#include "results/stored.h"

#include "base/file.h"
#include "read/formats/office/office.h"

#include <stdio.h>

/* The folder that is nearest the top and has checksums, with its slash; or NULL. */
static const char *find_top(const Strings *names, size_t *size) {
    const char *top = NULL;
    for (size_t i = 0; i < names->count; i++) {
        Span name = span_of(names->items[i]);
        if (span_is(path_name(name), CHECKSUMS_FILE) && (!top || name.size < strlen(top))) {
            top = name.data;
            *size = name.size - strlen(CHECKSUMS_FILE);
        }
    }
    return top;
}

/* Of two files with one name, the one that is checked need not be the one that a reader sees. */
static bool check_name(Archive *archive, const Strings *names, size_t at, size_t top_size) {
    const char *name = names->items[at];
    const char *fault =
        path_stays_inside(span_of(name + top_size)) ? NULL : "leads out of its folder";
    for (size_t i = 0; !fault && i < at; i++) {
        fault = strcmp(names->items[i], name) == 0 ? "is there twice" : NULL;
    }
    return !fault ||
           fail_source(archive->source, 0, "the name '%s' %s", excerpt(span_of(name)).text, fault);
}

static bool unpack_files(Archive *archive, const Strings *names, const char *folder, Error *error) {
    size_t size = 0;
    const char *top = find_top(names, &size);
    Outputs outputs = {0};
    Buffer content = {0};
    bool ok = top || fail_source(archive->source, 0,
                                 "this ZIP file holds no results folder or frozen reference");
    for (size_t i = 0; ok && i < names->count; i++) {
        const char *name = names->items[i];
        if (strncmp(name, top, size) == 0 && !span_ends_with(span_of(name), "/")) {
            buffer_clear(&content);
            ok = check_name(archive, names, i, size) && archive_read(archive, name, &content) &&
                 outputs_write(&outputs, folder, name + size, buffer_span(&content), error);
        }
    }
    ok = ok && outputs_commit(&outputs, error);
    buffer_free(&content);
    outputs_free(&outputs);
    return ok;
}

bool zip_unpack(const char *path, char **folder, Error *error) {
    int file = os_create_temporary(path, 0, folder);
    if (file < 0) {
        return fail_write(error, path, "cannot unpack the file beside itself; unpack it elsewhere");
    }
    /* Only its name is needed. */
    os_close(file);
    os_remove(*folder);
    Buffer bytes = {0};
    Strings names = {0};
    Archive archive = {0};
    bool ok = file_read(path, &bytes, error);
    Source source = {.path = path, .text = buffer_span(&bytes), .error = error};
    ok = ok && archive_open(&archive, &source) && archive_list(&archive, &names) &&
         unpack_files(&archive, &names, *folder, error);
    archive_close(&archive);
    strings_free(&names);
    buffer_free(&bytes);
    return ok;
}

static bool remove_entry(void *folder, const char *name) {
    char path[sizeof((Error){0}).file * 4];
    if ((size_t)snprintf(path, sizeof path, "%s/%s", (char *)folder, name) < sizeof path) {
        zip_remove_unpacked(path);
    }
    return true;
}

void zip_remove_unpacked(char *path) {
    if (!os_remove(path) && !path_status(path).is_link) {
        os_list(path, remove_entry, path);
        os_remove(path);
    }
}

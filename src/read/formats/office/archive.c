/* minizip over bytes in memory. */
#include "read/formats/office/office.h"

#include "text/utf8.h"

#include <errno.h>
#include <unzip.h>

enum { STEP_BYTES = 1 << 18, MATCH_CASE = 1, IGNORE_CASE = 2 };
/* minizip finds a part by walking the directory, and no longer name. */
enum { MOST_LISTED = 10000, LONGEST_NAME = 255 };

/* In an entry of the directory. */
enum { NAME_SIZE_AT = 28, NAME_AT = 46 };

Span archive_find(Span bytes, const char *start, const char *end) {
    if (!bytes.data || !span_starts_with(bytes, "PK\x03\x04")) {
        return (Span){0};
    }
    for (size_t at = 0; at + NAME_AT < bytes.size; at++) {
        const uint8_t *entry = (const uint8_t *)bytes.data + at;
        if (memcmp(entry, "PK\x01\x02", 4) != 0) {
            continue;
        }
        size_t size = entry[NAME_SIZE_AT] + ((size_t)entry[NAME_SIZE_AT + 1] << 8);
        Span name = span_slice(bytes, at + NAME_AT, size_min(at + NAME_AT + size, bytes.size));
        if (span_starts_with(name, start) && span_ends_with(name, end) && utf8_is_ascii(name)) {
            return name;
        }
    }
    return (Span){0};
}

static voidpf on_open(voidpf archive, const void *name, int mode) {
    (void)name;
    (void)mode;
    return archive;
}

static uLong on_read(voidpf opaque, voidpf stream, void *bytes, uLong size) {
    (void)opaque;
    Archive *archive = stream;
    size_t taken = size_min(size, archive->source->text.size - archive->at);
    memcpy(bytes, archive->source->text.data + archive->at, taken);
    archive->at += taken;
    return taken;
}

static ZPOS64_T on_tell(voidpf opaque, voidpf stream) {
    (void)opaque;
    return ((Archive *)stream)->at;
}

static long on_seek(voidpf opaque, voidpf stream, ZPOS64_T offset, int origin) {
    (void)opaque;
    Archive *archive = stream;
    size_t size = archive->source->text.size;
    size_t base = origin == ZLIB_FILEFUNC_SEEK_END ? size : 0;
    base = origin == ZLIB_FILEFUNC_SEEK_CUR ? archive->at : base;
    if (offset > size - base) {
        return -1;
    }
    archive->at = base + (size_t)offset;
    return 0;
}

static int succeed(voidpf opaque, voidpf stream) {
    (void)opaque;
    (void)stream;
    return 0;
}

/* minizip tells a failed allocation from damage only through errno. */
static bool refuse(Archive *archive) {
    return errno == ENOMEM
               ? fail_memory(archive->source->error)
               : fail_source(
                     archive->source, 0,
                     "the file's ZIP archive is damaged or cut short; save or copy it again");
}

bool archive_open(Archive *archive, Source *source) {
    zlib_filefunc64_def functions = {.zopen64_file = on_open,
                                     .zread_file = on_read,
                                     .ztell64_file = on_tell,
                                     .zseek64_file = on_seek,
                                     .zclose_file = succeed,
                                     .zerror_file = succeed,
                                     .opaque = archive};
    *archive = (Archive){.source = source};
    errno = 0;
    archive->zip = unzOpen2_64("", &functions);
    return archive->zip || refuse(archive);
}

bool archive_expand(Archive *archive, size_t bytes) {
    Source *source = archive->source;
    archive->expanded += bytes;
    return check_expansion(source->text.size, archive->expanded, source->path, source->error);
}

/* Expands the part that minizip has located. */
static bool read_part(Archive *archive, Buffer *content) {
    if (unzOpenCurrentFile(archive->zip) != UNZ_OK) {
        return refuse(archive);
    }
    bool ok = true;
    for (int got = 1; ok && got > 0 && buffer_reserve(content, STEP_BYTES);) {
        got = unzReadCurrentFile(archive->zip, content->data + content->size, STEP_BYTES);
        ok = got < 0 ? refuse(archive) : archive_expand(archive, (size_t)got);
        content->size += ok ? (size_t)got : 0;
    }
    bool intact = unzCloseCurrentFile(archive->zip) == UNZ_OK;
    return ok && buffer_check(content, archive->source->error) && (intact || refuse(archive));
}

bool archive_list(Archive *archive, Strings *names) {
    errno = 0;
    int status = unzGoToFirstFile(archive->zip);
    for (; status == UNZ_OK; status = unzGoToNextFile(archive->zip)) {
        char name[LONGEST_NAME + 1] = "";
        if (unzGetCurrentFileInfo64(archive->zip, NULL, name, LONGEST_NAME, NULL, 0, NULL, 0) !=
            UNZ_OK) {
            return refuse(archive);
        }
        if (names->count == MOST_LISTED) {
            return fail_source(archive->source, 0, "past the limit of %d files; unpack it first",
                               MOST_LISTED);
        }
        if (!strings_add(names, span_of(name))) {
            return fail_memory(archive->source->error);
        }
    }
    return status == UNZ_END_OF_LIST_OF_FILE || refuse(archive);
}

bool archive_read(Archive *archive, const char *part, Buffer *content) {
    errno = 0;
    return unzGoToFirstFile(archive->zip) == UNZ_OK &&
                   unzLocateFile(archive->zip, part, MATCH_CASE) == UNZ_OK
               ? read_part(archive, content)
               : refuse(archive);
}

bool archive_walk(Archive *archive, const char *part, bool required, Xml *xml) {
    errno = 0;
    int status = unzGoToFirstFile(archive->zip);
    status = status == UNZ_OK ? unzLocateFile(archive->zip, part, IGNORE_CASE) : status;
    if (status == UNZ_END_OF_LIST_OF_FILE) {
        return !required || fail_source(archive->source, 0,
                                        "this ZIP archive is no .xlsx, .ods or .docx file, as "
                                        "it lacks %s; save it as one, or unpack it",
                                        excerpt(span_of(part)).text);
    }
    Buffer content = {0};
    xml->source = archive->source;
    xml->part = part;
    bool ok = status == UNZ_OK
                  ? read_part(archive, &content) && xml_walk(xml, buffer_span(&content))
                  : refuse(archive);
    buffer_free(&content);
    return ok;
}

void archive_close(Archive *archive) {
    if (archive->zip) {
        unzClose(archive->zip);
    }
}

/* What the targets for ZIP archives share. Checksums would stop a mutated archive before its XML is
   read, so an input is the parts with form feeds between, and the archive is built here. An input
   that is an archive already is read as it is. */
#pragma once

#include "read/formats/office/office.h"
#include "reading.h"

#include <zlib.h>

static inline void add_number(Buffer *out, size_t value, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        buffer_add_byte(out, (char)(value >> 8 * i));
    }
}

/* The fields that an entry's two headers share, for a part that is stored uncompressed. */
static inline void add_fields(Buffer *out, const char *name, Span content) {
    add_number(out, 10, 2);
    buffer_add_repeated(out, 0, 8);
    add_number(out, crc32(0, (const Bytef *)content.data, (uInt)content.size), 4);
    add_number(out, content.size, 4);
    add_number(out, content.size, 4);
    add_number(out, strlen(name), 4);
}

static inline void build_archive(const char *const *names, Span parts, Buffer *out) {
    Buffer directory = {0};
    size_t count = 0;
    for (Span part; names[count] && span_next(&parts, '\f', &part); count++) {
        buffer_add_text(&directory, "PK\1\2\24\3");
        add_fields(&directory, names[count], part);
        buffer_add_repeated(&directory, 0, 10);
        add_number(&directory, out->size, 4);
        buffer_add_text(&directory, names[count]);
        buffer_add_text(out, "PK\3\4");
        add_fields(out, names[count], part);
        buffer_add_text(out, names[count]);
        buffer_add(out, part);
    }
    size_t start = out->size;
    buffer_add(out, buffer_span(&directory));
    buffer_add_text(out, "PK\5\6");
    add_number(out, 0, 4);
    add_number(out, count, 2);
    add_number(out, count, 2);
    add_number(out, directory.size, 4);
    add_number(out, start, 4);
    add_number(out, 0, 2);
    buffer_free(&directory);
}

/* As `verify` reads a ZIP file. */
static inline void read_all_parts(Span bytes) {
    Error error = {.status = STATUS_OK};
    Source source = {.path = "a.zip", .text = bytes, .error = &error};
    Archive archive = {0};
    Strings names = {0};
    Buffer content = {0};
    bool ok = archive_open(&archive, &source) && archive_list(&archive, &names);
    for (size_t i = 0; ok && i < names.count; i++) {
        ok = archive_read(&archive, names.items[i], &content);
    }
    archive_close(&archive);
    strings_free(&names);
    buffer_free(&content);
}

/* `names` are those of the parts, and end with NULL. */
static inline void fuzz_archive(const char *file, const char *const *names, const uint8_t *data,
                                size_t size) {
    Span input = {(const char *)data, size};
    Buffer archive = {0};
    if (span_starts_with(input, "PK")) {
        buffer_add(&archive, input);
        read_all_parts(input);
    } else {
        build_archive(names, input, &archive);
    }
    fuzz_reading(file, (ReadOptions){.inspecting = size % 2}, (const uint8_t *)archive.data,
                 archive.size);
    buffer_free(&archive);
}

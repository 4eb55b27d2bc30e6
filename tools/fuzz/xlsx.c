/* Fuzzes xlsx. Checksums would stop a mutated archive before its XML is read, so an input is the
   parts of a workbook with form feeds between, and the archive is built here. An input that is an
   archive already is read as it is. */
#include "reading.h"

#include <zlib.h>

static const char *const PARTS[] = {
    "xl/a.xml",        "xl/sharedStrings.xml",       "xl/styles.xml",
    "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "_rels/.rels"};

static void add_number(Buffer *out, size_t value, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        buffer_add_byte(out, (char)(value >> 8 * i));
    }
}

/* The fields that an entry's two headers share, for a part that is stored uncompressed. */
static void add_fields(Buffer *out, const char *name, Span content) {
    add_number(out, 10, 2);
    buffer_add_repeated(out, 0, 8);
    add_number(out, crc32(0, (const Bytef *)content.data, (uInt)content.size), 4);
    add_number(out, content.size, 4);
    add_number(out, content.size, 4);
    add_number(out, strlen(name), 4);
}

static void build_archive(Span parts, Buffer *out) {
    Buffer directory = {0};
    size_t count = 0;
    for (Span part; count < COUNT_OF(PARTS) && span_next(&parts, '\f', &part); count++) {
        buffer_add_text(&directory, "PK\1\2\24\3");
        add_fields(&directory, PARTS[count], part);
        buffer_add_repeated(&directory, 0, 10);
        add_number(&directory, out->size, 4);
        buffer_add_text(&directory, PARTS[count]);
        buffer_add_text(out, "PK\3\4");
        add_fields(out, PARTS[count], part);
        buffer_add_text(out, PARTS[count]);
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

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Span input = {(const char *)data, size};
    Buffer archive = {0};
    if (span_starts_with(input, "PK")) {
        buffer_add(&archive, input);
    } else {
        build_archive(input, &archive);
    }
    fuzz_reading("a.xlsx", (ReadOptions){.inspecting = size % 2}, (const uint8_t *)archive.data,
                 archive.size);
    buffer_free(&archive);
    return 0;
}

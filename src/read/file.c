/* From one file's bytes to its segments: expanding, decoding, reading and completing. */
#include "read/file.h"
#include "base/file.h"
#include "read/formats/readers.h"
#include "text/encoding.h"
#include "text/utf8.h"

#include <stdio.h>

enum { DECLARATION_BYTES = 200 };

static bool name_source(Source *source) {
    Span name = path_name(span_of(source->path));
    if (span_ends_with(name, ".gz") || span_ends_with(name, ".GZ")) {
        name.size -= strlen(".gz");
    }
    source->name = name;
    source->extension = path_extension(name);
    Buffer mended = {0};
    utf8_add_mended(&mended, source->stem.data ? source->stem : path_stem(name));
    bool ok = source_keep(source, &mended, &source->stem);
    buffer_free(&mended);
    return ok;
}

const char *declared_encoding(Span bytes, char name[ENCODING_NAME_BYTES]) {
    Span head = span_slice(bytes, 0, size_min(bytes.size, DECLARATION_BYTES));
    head = span_slice(head, 0, span_find(head, "?>"));
    size_t at = span_find(head, "encoding=") + strlen("encoding=\"");
    if (!span_starts_with(head, "<?xml") || at >= head.size) {
        return NULL;
    }
    Span rest = span_slice(head, at, head.size);
    Span value = {0};
    span_next(&rest, head.data[at - 1], &value);
    /* A declaration that can be read as ASCII is not in UTF-16, whatever it says. */
    if (!value.size || !utf8_is_ascii(value) || place_in_list("utf-8 utf-16", value)) {
        return NULL;
    }
    snprintf(name, ENCODING_NAME_BYTES, "%.*s", SPAN_ARGS(value));
    return name;
}

static bool decode(Source *source, Buffer *content) {
    Span bytes = buffer_span(content);
    const char *encoding = source->options->encoding;
    /* An editor that saves a file as UTF-8 leaves its declaration as it was. */
    char declared[ENCODING_NAME_BYTES];
    bool believed =
        !encoding && declared_encoding(bytes, declared) && utf8_valid_size(bytes) < bytes.size;
    const char *named = believed ? declared : encoding;
    if (decode_text(content, named, source->path, source->listener, source->error)) {
        return true;
    }
    if (source->error->status == STATUS_BAD_USAGE && !encoding) {
        fail_source(source, 1, "%s", source->error->message);
    }
    offer_encodings(buffer_span(content), own_option(source, "encoding").text, source->error);
    return false;
}

/* Follows a refusal. Offers each of `other_formats` that reads the file, or gets as far as a
   question of its own. */
static bool offer_formats(Source *source) {
    Span rest = span_of(source->other_formats);
    for (Span name; rest.size && span_next(&rest, ' ', &name);) {
        Corpus corpus = {0};
        Error error = {.status = STATUS_OK};
        ReadOptions options = *source->options;
        Source attempt = *source;
        attempt.options = &options;
        attempt.corpus = &corpus;
        attempt.listener = NULL;
        attempt.error = &error;
        corpus.name = source->path;
        const Format *format = format_named(excerpt(name).text, &error);
        corpus.format = options.format = format->name;
        if (format->read(&attempt) && corpus.segments.count) {
            const Segment *first = corpus.segments.items;
            offer_source(source, source->error, "format", name, "%s%s%s'%s'",
                         first->id_size ? "the id '" : "", excerpt(segment_id(first)).text,
                         first->id_size ? "', then " : "the words ",
                         excerpt(segment_text(first)).text);
        } else if (error.choice_count) {
            offer_source(source, source->error, "format", name, "%s", corpus.reading);
        } else if (error.status == STATUS_NO_MEMORY) {
            fail_memory(source->error);
            rest.size = 0;
        }
        corpus_free(&corpus);
    }
    return false;
}

/* Adds the columns and ids that come from the file's name and the segments' places. */
static bool complete(Source *source) {
    Corpus *corpus = source->corpus;
    /* A recording in which nothing was heard is still present. */
    if (!corpus->segments.count && corpus->ids == IDS_MADE &&
        !source_add(source, &(Entry){.timed = true})) {
        return false;
    }
    if (!corpus->segments.count && source->in_folder) {
        warn_about(source->listener, source->path, NULL, "the file has no segments");
    }
    /* The ids come first, since they include only a recording that the file itself names. */
    if (!complete_ids(source)) {
        return false;
    }
    bool is_recording = corpus->starts || corpus->ids == IDS_MADE ||
                        (source->in_folder && corpus->ids == IDS_LINES);
    return ((!is_recording || corpus_default_column(corpus, COLUMN_RECORDING, source->stem)) &&
            (!source->in_folder || corpus_default_column(corpus, COLUMN_FILE, source->stem))) ||
           fail_memory(source->error);
}

bool read_content(Source *source, Buffer *content) {
    Corpus *corpus = source->corpus;
    const Format *format = NULL;
    if (source->options->format &&
        !(format = format_named(source->options->format, source->error))) {
        return false;
    }
    if (!name_source(source) || !expand_gzip(content, source->path, source->error)) {
        return false;
    }
    source->text = buffer_span(content);
    format = format ? format : format_of_bytes(source);
    /* --format may say how to read a Word document's paragraphs. */
    bool in_document = format && format->evidence != BY_BYTES && looks_like_docx(source);
    if (in_document || (format && format->evidence == BY_BYTES)) {
        warn_of_unused_encoding(source->options->encoding, NULL, source->path, source->listener);
    } else if (!check_not_binary(source) || !decode(source, content)) {
        return false;
    }
    size_t size = content->size;
    char *bytes = buffer_release(content);
    if (!strings_adopt(&corpus->blocks, bytes) ||
        !strings_add(&corpus->files, span_of(source->path))) {
        return fail_memory(source->error);
    }
    source->text = (Span){bytes, size};
    if (in_document && !docx_take_paragraphs(source)) {
        return false;
    }
    /* Blank lines may be a system's empty outputs. */
    bool may_be_blank = size && source->options->side == SIDE_HYPOTHESIS;
    if (!source->in_folder && !may_be_blank && !span_trim(source->text).size) {
        return fail_source(source, 0, "the file is empty");
    }
    format = format ? format : format_of_text(source);
    if (!source->options->format && format->evidence == BY_LIKENESS && !check_not_markup(source)) {
        return false;
    }
    if (format->evidence == BY_BYTES && !format->recognise(source)) {
        source->other_formats = source->options->format ? "" : "csv";
        fail_source(source, 0, "this is no whole %s file, whatever its name", format->name);
        return offer_formats(source);
    }
    corpus->format = format->name;
    return format->read(source) ? complete(source) : offer_formats(source);
}

bool read_file(Source *source) {
    Buffer content = {0};
    const char *path = source->path;
    if (strcmp(path, "-") == 0) {
        source->path = "standard input";
    }
    bool ok = file_read(path, &content, source->error) && read_content(source, &content);
    buffer_free(&content);
    return ok;
}

/* A command's arguments: paths, bytes and segments, and reading a corpus from any of them. */
#include "api/call.h"
#include "api/errors.h"
#include "base/dictionary.h"
#include "reference/frozen.h"
#include "text/utf8.h"

#include <stdio.h>

void argument_free(Argument *argument) {
    free(argument->name);
    buffer_free(&argument->bytes);
    strings_free(&argument->ids);
    strings_free(&argument->texts);
    strings_free(&argument->speakers);
}

/* Takes over `argument`, whose filling went as `ok` says. */
static of_status add_argument(of_options *options, Argument *argument, const char *name, bool ok,
                              Error *failure, of_error **error) {
    if (ok && (!options || !name)) {
        ok = fail_usage(failure, "the options or the argument is NULL");
    }
    if (ok) {
        argument->name = span_copy(span_of(name));
        ok = (argument->name && ARRAY_PUSH(options->arguments, *argument)) || fail_memory(failure);
    }
    if (!ok) {
        argument_free(argument);
    }
    return publish(ok, failure, error);
}

of_status of_options_add_argument(of_options *options, const char *argument, of_error **error) {
    Error failure;
    return add_argument(options, &(Argument){.kind = ARGUMENT_TEXT}, argument, true, &failure,
                        error);
}

of_status of_options_add_bytes(of_options *options, const char *name, const void *bytes,
                               size_t size, of_error **error) {
    Error failure;
    Argument argument = {.kind = ARGUMENT_BYTES};
    buffer_add(&argument.bytes, (Span){bytes, size});
    bool ok = (bytes || !size || fail_usage(&failure, "the bytes are NULL")) &&
              buffer_check(&argument.bytes, &failure);
    return add_argument(options, &argument, name, ok, &failure, error);
}

static bool copy_all(const char *const *items, size_t count, const char *what, const char *name,
                     Strings *copies, Error *error) {
    for (size_t i = 0; items && i < count; i++) {
        Span item = span_of(items[i]);
        if (!item.data || utf8_valid_size(item) != item.size || item.size > UINT32_MAX) {
            return fail_input(error, name, i + 1, "the %s is %s", what,
                              item.data ? "not valid UTF-8, or longer than 4 GB" : "NULL");
        }
        if (!strings_add(copies, item)) {
            return fail_memory(error);
        }
    }
    return true;
}

of_status of_options_add_segments(of_options *options, const char *name, size_t count,
                                  const char *const *ids, const char *const *texts,
                                  const char *const *speakers, of_error **error) {
    Error failure;
    Argument argument = {.kind = ARGUMENT_SEGMENTS};
    bool ok = ((texts && count) || fail_input(&failure, name, 0, "there are no segments")) &&
              copy_all(ids, count, "id", name, &argument.ids, &failure) &&
              copy_all(texts, count, "text", name, &argument.texts, &failure) &&
              copy_all(speakers, count, "speaker", name, &argument.speakers, &failure);
    return add_argument(options, &argument, name, ok, &failure, error);
}

static bool check_ids(const Argument *argument, Error *error) {
    Dictionary seen = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < argument->ids.count; i++) {
        const char *id = argument->ids.items[i];
        uint32_t first = dictionary_add(&seen, span_of(id));
        if (first == NOT_FOUND) {
            ok = fail_memory(error);
        } else if (!id[0] || strpbrk(id, "\t\r\n")) {
            ok = fail_input(error, argument->name, i + 1,
                            "the id is empty or holds a tab or line break");
        } else if (first != i) {
            ok = fail_input(error, argument->name, i + 1, "the id '%s' is also that of segment %u",
                            id, first + 1);
        }
    }
    dictionary_free(&seen);
    return ok;
}

static bool add_speakers(const Strings *speakers, Corpus *corpus) {
    Column column = {COLUMN_SPEAKER, array_new(speakers->count, sizeof(Span))};
    if (!column.values || !ARRAY_PUSH(corpus->columns, column)) {
        free(column.values);
        return false;
    }
    for (size_t i = 0; i < speakers->count; i++) {
        column.values[i] = span_of(speakers->items[i]);
    }
    return true;
}

/* The corpus borrows the argument's strings. */
static bool corpus_of_segments(const Argument *argument, Corpus *corpus, Error *error) {
    size_t count = argument->texts.count;
    corpus->name = argument->name;
    corpus->format = "memory";
    corpus->reading = "segments from memory";
    corpus->ids = argument->ids.count ? IDS_GIVEN : IDS_LINES;
    if (!strings_add(&corpus->files, span_of(argument->name)) ||
        !ARRAY_RESERVE(corpus->segments, count) ||
        (argument->speakers.count && !add_speakers(&argument->speakers, corpus))) {
        return fail_memory(error);
    }
    Buffer number = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        buffer_clear(&number);
        buffer_add_unsigned(&number, i + 1);
        Span id = argument->ids.count ? span_of(argument->ids.items[i]) : buffer_span(&number);
        Span text = span_of(argument->texts.items[i]);
        ok = (!number.failed && arena_keep(&corpus->arena, &id)) || fail_memory(error);
        corpus->segments.items[corpus->segments.count++] = (Segment){
            id.data, text.data, (uint32_t)id.size, (uint32_t)text.size, (uint32_t)i + 1, 0};
        ok = ok && corpus_check_size(corpus, &corpus->segments.items[i], text, error);
    }
    buffer_free(&number);
    return ok && check_ids(argument, error);
}

bool call_read_corpus(Call *call, const Argument *argument, const ReadOptions *options,
                      Corpus *corpus) {
    if (argument->kind == ARGUMENT_SEGMENTS) {
        return corpus_of_segments(argument, corpus, call->error);
    }
    if (argument->kind == ARGUMENT_BYTES) {
        return read_corpus_bytes(argument->name, buffer_span(&argument->bytes), options, corpus,
                                 &call->listener, call->error);
    }
    FolderKind kind = FOLDER_OTHER;
    if (!folder_kind(argument->name, &kind, call->error)) {
        return false;
    }
    if (kind != FOLDER_OTHER) {
        return fail_input(call->error, argument->name, 0, "this is %s; name a transcript here",
                          kind == FOLDER_FROZEN ? "a frozen reference" : "a results folder");
    }
    /* Standard input may be a file, which no output must replace. */
    return read_corpus(argument->name, options, corpus, &call->listener, call->error) &&
           call_note_inputs(call, &corpus->files) &&
           (strcmp(argument->name, "-") != 0 || strings_add(&call->inputs, span_of("/dev/stdin")) ||
            fail_memory(call->error));
}

static const char *sided_name(const of_options *options, Side side, const char *name,
                              char sided[static 32]) {
    snprintf(sided, 32, "%s-%s", side == SIDE_REFERENCE ? "ref" : "hyp", name);
    return option_given(options, sided) ? sided : name;
}

static const char *sided_text(const of_options *options, Side side, const char *name) {
    char sided[32];
    return option_text(options, sided_name(options, side, name, sided));
}

ReadOptions call_read_options(const Call *call, Side side) {
    const of_options *options = call->options;
    char sided[32];
    return (ReadOptions){.side = side,
                         .format = sided_text(options, side, "format"),
                         .encoding = sided_text(options, side, "encoding"),
                         .id_column = sided_text(options, side, "id-column"),
                         .text_column = sided_text(options, side, "text-column"),
                         .speaker_column = sided_text(options, side, "speaker-column"),
                         .duration_column = sided_text(options, side, "duration-column"),
                         .sheet = sided_text(options, side, "sheet"),
                         .quoting = sided_text(options, side, "quoting"),
                         .duplicates = sided_text(options, side, "duplicates"),
                         .tiers = *option_list(options, sided_name(options, side, "tier", sided)),
                         .audio_folder = option_text(options, "audio"),
                         .nist = option_given(options, "nist"),
                         .threads = option_threads(options)};
}

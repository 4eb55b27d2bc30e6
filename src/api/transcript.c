/* From an argument and the settings to a corpus. */
#include "api/input.h"

#include "api/errors.h"
#include "corpus/select.h"
#include "reference/frozen.h"
#include "reference/reference.h"
#include "text/encoding.h"
#include "text/words.h"

static bool read_argument(Call *call, const Argument *argument, const ReadOptions *options,
                          Corpus *corpus) {
    if (argument->kind == ARGUMENT_SEGMENTS) {
        return read_corpus_segments(argument->name, argument->segments, options, corpus,
                                    &call->listener, call->error);
    }
    if (argument->kind == ARGUMENT_BYTES) {
        return read_corpus_bytes(argument->name, argument->bytes, options, corpus, &call->listener,
                                 call->error);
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

/* `inspect` gives no result, so it only says what scoring may ask. */
static bool warn_of_ambiguities(Call *call) {
    for (size_t i = 0; i < call->ambiguities.list.count; i++) {
        const Error *question = &call->ambiguities.list.items[i].question;
        char *message = question->choice_count ? message_with_choices(question) : NULL;
        warn(&call->listener, "%s: %s", question->file, message ? message : question->message);
        call->ambiguities.failed |= !message && question->choice_count;
        free(message);
    }
    call->ambiguities.list.count = 0;
    return !call->ambiguities.failed || fail_memory(call->error);
}

bool call_settle_ambiguities(Call *call, const Corpus *corpus) {
    size_t words = 0;
    for (size_t row = 0; call->ambiguities.list.count && row < corpus->segments.count; row++) {
        words += count_words(segment_text(&corpus->segments.items[row]));
    }
    return ambiguities_refuse(&call->ambiguities, words, call->error);
}

bool call_read_corpus(Call *call, const Argument *argument, const ReadOptions *options,
                      Corpus *corpus) {
    return read_argument(call, argument, options, corpus) &&
           (options->inspecting ? warn_of_ambiguities(call)
                                : call->scores || call_settle_ambiguities(call, corpus));
}

static bool read_ids(Call *call, const char *path, Strings *ids) {
    Buffer content = {0};
    bool ok = read_text_file(path, NULL, &content, NULL, call->error) &&
              (strings_add(&call->inputs, span_of(path)) || fail_memory(call->error));
    Span rest = buffer_span(&content);
    for (Span line; ok && span_next(&rest, '\n', &line);) {
        line = span_trim(line);
        ok = !line.size || strings_add(ids, line) || fail_memory(call->error);
    }
    buffer_free(&content);
    return ok && (ids->count || fail_input(call->error, path, 0, "the list of ids is empty"));
}

bool call_select(Call *call, Corpus *corpus, bool with_audio) {
    const Settings *settings = &call->settings;
    /* Freezing settled which segments are ignored. */
    bool ignores = corpus->starts && !span_is(span_of(settings->markup), NO_MARKUP) &&
                   strcmp(corpus->format, FORMAT_FROZEN) != 0;
    Selection selection = {.where = settings->where,
                           .ids_file = settings->ids_file,
                           .nist = settings->counting.sclite.nist || ignores};
    Selection by_duration = {.min_duration = settings->min_duration};
    bool filters = by_duration.min_duration > 0;
    bool ok = (!selection.ids_file || read_ids(call, selection.ids_file, &selection.ids)) &&
              corpus_select(corpus, &selection, call->error) &&
              (!with_audio || read_durations(corpus, &settings->reading[SIDE_REFERENCE], filters,
                                             &call->listener, call->error)) &&
              (!filters || corpus_select(corpus, &by_duration, call->error));
    strings_free(&selection.ids);
    return ok;
}

bool call_remove_markup(Call *call, Corpus *corpus) {
    Reference reference = {.corpus = *corpus};
    bool ok = call_open_conventions(call, &reference.conventions) &&
              reference_remove_markup(&reference, true, call->error);
    *corpus = reference.corpus;
    conventions_free(reference.conventions);
    free(reference.written);
    return ok;
}

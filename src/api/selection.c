/* Applying --where, --ids and --min-duration to a corpus. */
#include "api/call.h"
#include "corpus/select.h"
#include "text/encoding.h"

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
    const of_options *options = call->options;
    Selection selection = {.where = *option_list(options, "where"),
                           .ids_file = option_text(options, "ids"),
                           .nist = option_given(options, "nist")};
    Selection by_duration = {.min_duration = option_number(options, "min-duration", 0)};
    ReadOptions reading = call_read_options(call, SIDE_REFERENCE);
    bool filters = by_duration.min_duration > 0;
    bool ok =
        (!selection.ids_file || read_ids(call, selection.ids_file, &selection.ids)) &&
        corpus_select(corpus, &selection, &call->listener, call->error) &&
        (!with_audio || read_durations(corpus, &reading, filters, &call->listener, call->error)) &&
        (!filters || corpus_select(corpus, &by_duration, &call->listener, call->error));
    strings_free(&selection.ids);
    return ok;
}

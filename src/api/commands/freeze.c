/* The command `freeze`. */
#include "api/input.h"
#include "reference/frozen.h"
#include "report/json/put.h"
#include "report/text/describe.h"

static bool check_losses(Call *call, const Reference *reference) {
    if (!reference->unmapped.total || call->settings.allow_unmapped) {
        return true;
    }
    Buffer losses = {0};
    describe_reference_losses(call, reference, &losses);
    if (buffer_check(&losses, call->error)) {
        fail_input(call->error, reference->corpus.name, 0, "%s", buffer_text(&losses));
        error_offer(call->error, "allow-unmapped", span_of(""), "freezes it as it is");
    }
    buffer_free(&losses);
    return false;
}

static bool write_folder(Call *call, const Reference *reference, const char *folder) {
    Outputs outputs = {.inputs = &call->inputs};
    bool ok = folder_begin(&outputs, folder, call->error);
    size_t first = outputs.files.count;
    ok = ok && frozen_write(reference, call->scorer->profile, &outputs, folder, call->error) &&
         outputs_change_nothing(&outputs, 0,
                                "a frozen reference replaces nothing, so choose a new folder",
                                call->error) &&
         folder_end(&outputs, first, folder, &(Checksums){0}, call->error) &&
         outputs_commit(&outputs, call->error);
    outputs_free(&outputs);
    return ok;
}

/* A frozen reference is passed round, so its owner must know what goes with it. */
static void describe_columns(Call *call, const Corpus *corpus, Document *document) {
    cJSON *list = json_put_array(&call->json, call->result, "columns");
    buffer_add_text(&document->text, "Columns stored beside ids, times and texts: ");
    for (size_t i = 0; i < corpus->columns.count; i++) {
        json_put_text(&call->json, list, NULL, corpus->columns.items[i].name);
        buffer_format(&document->text, "%s'%s'", i ? ", " : "", corpus->columns.items[i].name);
    }
    document_verbatim(document, "%s.", corpus->columns.count ? "" : "none");
}

static void describe(Call *call, const Summary *summary, const Corpus *corpus, const char *folder) {
    const ReferenceSummary *reference = &summary->reference;
    put_profile(&call->json, call->result, profile_info(call->scorer->profile));
    put_reference(&call->json, call->result, reference);
    Document document = {0};
    uint64_t repeats = reference->transcript.dropped_rows;
    buffer_add_text(&document.text, "Froze ");
    add_reference_size(reference, &document.text);
    buffer_format(&document.text, " under %s in %s; %s unmapped, %s left out",
                  profile_info(call->scorer->profile)->label, folder,
                  as_count(reference->transcript.unmapped.total).text,
                  as_count(reference->excluded + repeats).text);
    if (repeats) {
        buffer_format(&document.text, " (%s for a repeated id)", as_count(repeats).text);
    }
    document_paragraph(&document, ".");
    document_verbatim(&document, "Read as %s.", reference->transcript.reading);
    describe_columns(call, corpus, &document);
    document_verbatim(&document, "SHA-256: %s", reference->hash.hex);
    call_show(call, &document);
}

static bool freeze(Call *call) {
    const char *folder = call->settings.out;
    Reference reference = {0};
    Summary summary = {0};
    bool ok = call_expect_arguments(call, 1, 1, "freeze REF --profile P --out DIR") &&
              (folder || fail_usage(call->error, "freeze needs --out DIR, the folder to write")) &&
              reference_read(call, false, &reference) &&
              reference_settle(call, true, true, &reference) && check_losses(call, &reference) &&
              (summarise_reference(&summary, call->scorer->profile, &reference, true) ||
               fail_memory(call->error)) &&
              write_folder(call, &reference, folder);
    if (ok) {
        describe(call, &summary, &reference.corpus, folder);
    }
    summary_free(&summary);
    reference_free(&reference);
    return ok;
}

of_status of_freeze(const of_options *options, char **json, of_error **error) {
    return call_run(COMMAND_FREEZE, freeze, options, json, error);
}

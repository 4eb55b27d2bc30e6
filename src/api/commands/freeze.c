/* The command `freeze`. */
#include "api/load_reference.h"
#include "reference/frozen.h"
#include "report/json/summary.h"
#include "report/text/methods.h"

static bool check_losses(Call *call, const Reference *reference) {
    if (!reference->unmapped.total || call->settings.allow_unmapped) {
        return true;
    }
    Buffer losses = {0};
    describe_reference_losses(call, reference, &losses);
    if (buffer_check(&losses, call->error)) {
        fail_input(call->error, reference->corpus.name, 0,
                   "%s\nTo freeze it as it is, add --allow-unmapped.", buffer_text(&losses));
    }
    buffer_free(&losses);
    return false;
}

static bool write_folder(Call *call, const Reference *reference, const char *folder) {
    Outputs outputs = {.inputs = &call->inputs};
    bool ok = folder_begin(&outputs, folder, call->error) &&
              frozen_write(reference, call->scorer->profile, &outputs, folder, call->error) &&
              outputs_change_nothing(&outputs, 0,
                                     "a frozen reference replaces nothing, so choose a new folder",
                                     call->error) &&
              outputs_commit(&outputs, call->error);
    outputs_free(&outputs);
    return ok;
}

static void describe(Call *call, const Summary *summary, const char *folder) {
    const ReferenceSummary *reference = &summary->reference;
    put_profile(&call->json, call->result, &summary->profile);
    put_reference(&call->json, call->result, reference);
    Document document = {0};
    Buffer size = {0};
    add_reference_size(reference, &size);
    document_paragraph(&document, "Froze %s under %s in %s; %s unmapped, %s left out.",
                       buffer_text(&size), summary->profile.id, folder,
                       as_count(reference->transcript.unmapped.total).text,
                       as_count(reference->excluded).text);
    document_verbatim(&document, "Read as %s.", reference->transcript.reading);
    document_verbatim(&document, "SHA-256: %s", reference->hash.hex);
    document_take_scratch(&document, &size);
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
              ((summarise_profile(&summary, call->scorer->profile) &&
                summarise_reference(&summary, &reference, true)) ||
               fail_memory(call->error)) &&
              write_folder(call, &reference, folder);
    if (ok) {
        describe(call, &summary, folder);
    }
    summary_free(&summary);
    reference_free(&reference);
    return ok;
}

of_status of_freeze(const of_options *options, char **json, of_error **error) {
    return call_run(COMMAND_FREEZE, freeze, options, json, error);
}

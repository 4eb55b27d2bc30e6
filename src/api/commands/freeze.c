/* The command `freeze`. */
#include "api/load_reference.h"
#include "reference/frozen.h"
#include "report/text/summary.h"
#include "score/summary.h"

static bool check_losses(Call *call, const Reference *reference) {
    if (!reference->unmapped.total || option_given(call->options, "allow-unmapped")) {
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

static bool write_folder(Call *call, const Reference *reference, const Profile *profile,
                         const char *folder) {
    Outputs outputs = {.inputs = &call->inputs};
    bool ok = frozen_write(reference, profile, &outputs, folder, call->error) &&
              outputs_change_nothing(&outputs, 0,
                                     "a frozen reference replaces nothing, so choose a new folder",
                                     call->error) &&
              outputs_commit(&outputs, call->error);
    outputs_free(&outputs);
    return ok;
}

static void describe(Call *call, const Reference *reference, const Profile *profile,
                     const char *folder) {
    put_profile(&call->json, call->result, profile);
    cJSON *object = put_reference(&call->json, call->result, reference);
    put_reference_size(&call->json, object, reference);
    Document document = {0};
    Buffer size = {0};
    add_reference_size(object, &size);
    document_paragraph(&document, "Froze %s under %s in %s; %s unmapped, %s left out.",
                       buffer_text(&size), profile_info(profile)->id, folder,
                       as_count(reference->unmapped.total).text,
                       as_count(json_count(object, "excluded")).text);
    document_verbatim(&document, "Read as %s.", json_text(object, "reading"));
    document_verbatim(&document, "SHA-256: %s", reference->hash.hex);
    document_take_scratch(&document, &size);
    call_show(call, &document);
    document_free(&document);
}

static bool freeze(Call *call) {
    const char *folder = option_text(call->options, "out");
    Reference reference = {0};
    Profile *profile = NULL;
    bool ok = call_expect_arguments(call, 1, 1, "freeze REF --profile P --out DIR") &&
              (folder || fail_usage(call->error, "freeze needs --out DIR, the folder to write")) &&
              reference_read(call, false, &reference, &profile) &&
              reference_settle(call, true, true, &reference, profile) &&
              check_losses(call, &reference) && write_folder(call, &reference, profile, folder);
    if (ok) {
        describe(call, &reference, profile, folder);
    }
    reference_free(&reference);
    profile_free(profile);
    return ok;
}

of_status of_freeze(const of_options *options, char **json, of_error **error) {
    return call_run(COMMAND_FREEZE, freeze, options, json, error);
}

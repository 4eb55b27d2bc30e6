/* The command `compare`. */
#include "api/call.h"
#include "results/stored.h"

static bool compare(Call *call) {
    if (!call_expect_arguments(call, 2, 2, "compare DIR DIR")) {
        return false;
    }
    const char *folders[] = {call->arguments[0].name, call->arguments[1].name};
    Document document = {0};
    bool ok = compare_folders(folders, &call->json, call->result, &document, call->error);
    if (ok) {
        call_show(call, &document);
    }
    document_free(&document);
    return ok;
}

of_status of_compare(const of_options *options, char **json, of_error **error) {
    return call_run(COMMAND_COMPARE, compare, options, json, error);
}

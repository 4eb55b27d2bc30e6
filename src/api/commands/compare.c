/* The command `compare`. */
#include "results/compare.h"
#include "api/call.h"
#include "report/json/changes.h"
#include "report/text/changes.h"

static bool compare(Call *call) {
    ComparedFolders compared = {0};
    bool ok =
        call_expect_arguments(call, 2, 2, "compare DIR DIR") &&
        compare_folders(call->arguments[0].name, call->arguments[1].name, &compared, call->error);
    if (ok) {
        Document document = {0};
        put_changes(&call->json, call->result, &compared.changes);
        describe_changes(&compared.changes, &document);
        call_show(call, &document);
    }
    compared_folders_free(&compared);
    return ok;
}

of_status of_compare(const of_options *options, char **json, of_error **error) {
    return call_run(COMMAND_COMPARE, compare, options, json, error);
}

/* The command `compare`. */
#include "api/call.h"
#include "results/changes.h"

static bool open_checked(Call *call, size_t index, StoredResults *stored) {
    return stored_results_open(call->options->arguments.items[index].name, stored, call->error) &&
           stored_results_check(stored, SUMMARY_FILE, call->error) &&
           stored_results_check(stored, SEGMENTS_FILE, call->error);
}

static bool compare(Call *call) {
    StoredResults folders[2] = {{0}};
    bool ok = call_expect_arguments(call, 2, 2, "compare DIR DIR") &&
              open_checked(call, 0, &folders[0]) && open_checked(call, 1, &folders[1]) &&
              find_changes(folders, &call->json, call->result, call->error) &&
              json_check(&call->json, call->error);
    if (ok) {
        Document document = {0};
        describe_changes(call->result, &document);
        call_show(call, &document);
        document_free(&document);
    }
    stored_results_free(&folders[0]);
    stored_results_free(&folders[1]);
    return ok;
}

of_status of_compare(const of_options *options, char **json, of_error **error) {
    return call_run(COMMAND_COMPARE, compare, options, json, error);
}

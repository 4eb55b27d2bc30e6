/* The frame around every command. */
#include "api/call.h"

#include "api/errors.h"
#include "api/option_table.h"
#include "base/locale.h"

const char *of_version(void) {
    return OF_VERSION;
}

void of_free(char *json) {
    free(json);
}

static void pass_warning(void *context, const char *message) {
    const of_options *options = ((const Call *)context)->options;
    if (options->warning) {
        options->warning(options->warning_context, message);
    }
}

static void pass_progress(void *context, const char *task, size_t done, size_t total) {
    const of_options *options = ((const Call *)context)->options;
    if (options->progress) {
        options->progress(options->progress_context, task, done, total);
    }
}

static bool pass_output(void *context, Span bytes, Error *error) {
    const of_options *options = ((const Call *)context)->options;
    return !options->output ||
           options->output(options->output_context, bytes.data, bytes.size) == 0 ||
           fail_with(error, STATUS_WRITE_FAILED, NULL, 0, "cannot write the output");
}

static bool check_options(const Call *call, Command command) {
    for (size_t i = 0; i < OPTION_TOTAL; i++) {
        if (call->options->values[i].count && !(OPTIONS[i].commands & command)) {
            return fail_usage(call->error, "%s has no option --%s", command_name(command),
                              OPTIONS[i].name);
        }
    }
    return true;
}

static bool deliver(Call *call, char **json) {
    if (!json_check(&call->json, call->error)) {
        return false;
    }
    if (option_given(call->options, "json") && call->options->output) {
        json_print(call->result, &call->output.buffer);
    }
    if (!stream_flush(&call->output, call->error)) {
        return false;
    }
    if (json) {
        json_print(call->result, &call->output.buffer);
        *json = buffer_release(&call->output.buffer);
        return *json || fail_memory(call->error);
    }
    return true;
}

static bool run(Call *call, Command command, CommandBody *body, char **json) {
    bool as_json = option_given(call->options, "json");
    call->listener = (Listener){pass_warning, pass_progress, call};
    call->output = (Stream){.deliver = pass_output, .context = call};
    call->result_wanted = json || as_json;
    call->text_wanted = call->options->output && !as_json;
    call->result = cJSON_CreateObject();
    json_put_count(&call->json, call->result, "format", RESULT_FORMAT);
    if (!json_check(&call->json, call->error) || !check_options(call, command)) {
        return false;
    }
    bool ok = body(call);
    return (ok || call->error->status == STATUS_THRESHOLD) && deliver(call, json) && ok;
}

of_status call_run(Command command, CommandBody *body, const of_options *options, char **json,
                   of_error **error) {
    Error failure = {.status = STATUS_BAD_INPUT};
    if (json) {
        *json = NULL;
    }
    if (!options) {
        return publish(fail_usage(&failure, "the options are NULL"), &failure, error);
    }
    Call call = {.options = options, .error = &failure};
    LocaleScope scope;
    bool ok = locale_enter(&scope, &failure) && run(&call, command, body, json);
    locale_leave(&scope);
    cJSON_Delete(call.result);
    buffer_free(&call.output.buffer);
    strings_free(&call.inputs);
    return publish(ok, &failure, error);
}

bool call_expect_arguments(Call *call, size_t least, size_t most, const char *usage) {
    size_t count = call->options->arguments.count;
    return (count >= least && count <= most) ||
           fail_usage(call->error, "too %s arguments; use: orthofold %s",
                      count < least ? "few" : "many", usage);
}

void call_show(Call *call, const Document *document) {
    const of_options *options = call->options;
    if (call->text_wanted) {
        Style style = option_is(options, "style", "markdown") ? STYLE_MARKDOWN
                      : option_is(options, "style", "latex")  ? STYLE_LATEX
                      : option_is(options, "color", "always") ? STYLE_COLOUR
                                                              : STYLE_TERMINAL;
        document_render(document, style, &call->output.buffer);
    }
}

bool call_note_inputs(Call *call, const Strings *paths) {
    for (size_t i = 0; paths && i < paths->count; i++) {
        if (!strings_add(&call->inputs, span_of(paths->items[i]))) {
            return fail_memory(call->error);
        }
    }
    return true;
}

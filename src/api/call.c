/* The frame around every command. */
#include "api/call.h"

#include "api/errors.h"
#include "os/os.h"
#include "reference/checksums.h"
#include "report/json/put.h"
#include "report/text/document.h"
#include "text/unicode.h"

const char *of_version(void) {
    return OF_VERSION;
}

void of_free(char *json) {
    free(json);
}

static void pass_warning(void *context, const char *message, const char *shareable) {
    Call *call = context;
    char harmless[sizeof call->error->message];
    char harmless_part[sizeof harmless];
    copy_harmless(harmless, sizeof harmless, message);
    copy_harmless(harmless_part, sizeof harmless_part, shareable);
    warnings_add(&call->warnings, harmless, shareable ? harmless_part : NULL);
    const Callbacks *callbacks = &((const Call *)context)->options->callbacks;
    if (callbacks->warning) {
        callbacks->warning(callbacks->warning_context, harmless);
    }
}

void call_hold_ambiguity(void *call, const Error *question, size_t words) {
    Call *own = call;
    ambiguities_add(&own->ambiguities, &(Ambiguity){*question, words, own->argument, false});
}

static void pass_progress(void *context, const char *task, size_t done, size_t total) {
    const Callbacks *callbacks = &((const Call *)context)->options->callbacks;
    if (callbacks->progress) {
        callbacks->progress(callbacks->progress_context, task, done, total);
    }
}

static bool pass_output(void *context, Span bytes, Error *error) {
    const Callbacks *callbacks = &((const Call *)context)->options->callbacks;
    return !callbacks->output ||
           callbacks->output(callbacks->output_context, bytes.data, bytes.size) == 0 ||
           fail_with(error, STATUS_WRITE_FAILED, NULL, 0, "cannot write the output");
}

static bool deliver(Call *call, char **json) {
    if (!json_check(&call->json, call->error)) {
        return false;
    }
    if (call->settings.json && call->options->callbacks.output) {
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

/* Under --json, a program that runs the command reads a refusal's choices in place of a result. */
static void deliver_question(Call *call) {
    Error unreported;
    cJSON *object = cJSON_CreateObject();
    json_put_count(&call->json, object, "format", RESULT_FORMAT);
    put_question(&call->json, object, call->error);
    if (json_check(&call->json, &unreported)) {
        json_print(object, &call->output.buffer);
        stream_flush(&call->output, &unreported);
    }
    cJSON_Delete(object);
}

static bool perform(Call *call, CommandBody *body, char **json) {
    call->arguments = call->options->arguments.list.items;
    call->argument_count = call->options->arguments.list.count;
    call->listener = (Listener){.warning = pass_warning,
                                .progress = pass_progress,
                                .ambiguity = call_hold_ambiguity,
                                .context = call};
    call->output = (Stream){.deliver = pass_output, .context = call};
    call->result_wanted = json || call->settings.json;
    call->text_wanted = call->options->callbacks.output && !call->settings.json;
    call->result = cJSON_CreateObject();
    json_put_count(&call->json, call->result, "format", RESULT_FORMAT);
    bool ok = json_check(&call->json, call->error) && body(call);
    ok = (ok || call->error->status == STATUS_THRESHOLD) && deliver(call, json) && ok;
    if (!ok && call->error->choice_count && call->settings.json) {
        deliver_question(call);
    }
    cJSON_Delete(call->result);
    buffer_free(&call->output.buffer);
    strings_free(&call->inputs);
    warnings_free(&call->warnings);
    ambiguities_free(&call->ambiguities);
    return ok;
}

/* A kept scorer has memory for the threads that it started with. */
static bool start_scorer(Call *call) {
    Settings *settings = &call->settings;
    if (call->scorer->workspaces) {
        settings_use_threads(settings, call->scorer->threads);
        return true;
    }
    return scorer_start(call->scorer, settings->counting, settings->threads, call->error);
}

of_status call_run_kept(void *scorer, Command command, CommandBody *body, const of_options *options,
                        char **json, of_error **error) {
    Error failure;
    if (json) {
        *json = NULL;
    }
    if (!options || !scorer) {
        return publish(fail_usage(&failure, "the %s NULL", scorer ? "options are" : "scorer is"),
                       &failure, error);
    }
    failure.status = STATUS_BAD_INPUT;
    failure.choice_count = 0;
    Call call = {.options = options, .scorer = scorer, .error = &failure};
    void *locale = os_enter_c_locale();
    bool ok = (locale || fail_memory(&failure)) &&
              settings_fill(options, command, &call.settings, &failure) && start_scorer(&call) &&
              perform(&call, body, json);
    os_leave_c_locale(locale);
    if (!ok && failure.status != STATUS_THRESHOLD) {
        scorer_reset(call.scorer);
    }
    return publish(ok, &failure, error);
}

of_status call_run(Command command, CommandBody *body, const of_options *options, char **json,
                   of_error **error) {
    Scorer scorer = {0};
    of_status status = call_run_kept(&scorer, command, body, options, json, error);
    scorer_free(&scorer);
    return status;
}

bool call_expect_arguments(Call *call, size_t least, size_t most, const char *usage) {
    size_t count = call->argument_count;
    return (count >= least && count <= most) ||
           fail_usage(call->error, "too %s arguments; use: orthofold %s",
                      count < least ? "few" : "many", usage);
}

bool call_open_profile(Call *call) {
    const Settings *settings = &call->settings;
    Scorer *scorer = call->scorer;
    if (!scorer->profile) {
        scorer->profile = profile_open(settings->profile ? settings->profile : "plain",
                                       settings->model, call->error);
    }
    return scorer->profile && call_note_inputs(call, profile_info(scorer->profile)->paths);
}

void call_show(Call *call, Document *document) {
    const Settings *settings = &call->settings;
    if (call->text_wanted) {
        Style style = settings->style == PRINT_MARKDOWN   ? STYLE_MARKDOWN
                      : settings->style == PRINT_LATEX    ? STYLE_LATEX
                      : settings->colour == COLOUR_ALWAYS ? STYLE_COLOUR
                                                          : STYLE_TERMINAL;
        document_render(document, style, &call->output.buffer);
    }
    document_free(document);
}

bool call_note_inputs(Call *call, const Strings *paths) {
    for (size_t i = 0; paths && i < paths->count; i++) {
        if (!strings_add(&call->inputs, span_of(paths->items[i]))) {
            return fail_memory(call->error);
        }
    }
    return true;
}

bool call_commit_editable(Call *call, Outputs *outputs, const char *remedy) {
    if (call->settings.replace || outputs_change_nothing(outputs, 0, remedy, call->error)) {
        return outputs_commit(outputs, call->error);
    }
    if (call->error->status == STATUS_BAD_INPUT) {
        error_offer(call->error, "replace", span_of(""), "what it holds now is lost");
    }
    return false;
}

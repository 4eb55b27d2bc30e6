/* The public error type. */
#include "api/errors.h"

#include "api/ambiguities.h"
#include "text/unicode.h"
#include "text/utf8.h"

#include <math.h>
#include <stdlib.h>

struct of_error {
    Error error;   /* its message is harmless to a terminal */
    char *message; /* that message and the choices; NULL when there are none */
};

/* Stands in when there is no memory for the copy. */
static const of_error NO_MEMORY = {
    .error = {.status = STATUS_NO_MEMORY, .message = "out of memory"}};

char *message_with_choices(const Error *error) {
    Buffer text = {0};
    Buffer line = {0};
    char harmless[sizeof error->message];
    copy_harmless(harmless, sizeof harmless, error->message);
    buffer_format(&text, "%s\n%s:", harmless,
                  error->choice_count > 1 ? "Run again with one of these" : "Run again with this");
    for (size_t i = 0; i < error->choice_count; i++) {
        ErrorChoice choice = error_choice(error, i);
        buffer_clear(&line);
        buffer_format(&line, "--%s", choice.option);
        if (choice.value[0]) {
            add_shell_word(&line, choice.value);
        }
        buffer_format(&line, "%s%s", choice.sample[0] ? ": " : "", choice.sample);
        copy_harmless(harmless, sizeof harmless, buffer_text(&line));
        buffer_format(&text, "\n  %s", harmless);
        text.failed |= line.failed;
    }
    if (error->choices_omitted) {
        buffer_format(&text, "\n  and %zu more", error->choices_omitted);
    }
    const char *option = error->choices;
    if (without_side(option) != option) {
        buffer_format(&text, "\n--%s sets this for both sides.", without_side(option));
    }
    buffer_free(&line);
    return buffer_release(&text);
}

of_status publish(bool ok, const Error *error, of_error **out) {
    if (ok || !out) {
        if (out) {
            *out = NULL;
        }
        return ok ? OF_OK : (of_status)error->status;
    }
    char *message = error->choice_count ? message_with_choices(error) : NULL;
    *out = message || !error->choice_count ? malloc(sizeof **out) : NULL;
    if (!*out) {
        free(message);
        *out = (of_error *)&NO_MEMORY;
        return error->status == STATUS_THRESHOLD ? OF_THRESHOLD : OF_NO_MEMORY;
    }
    **out = (of_error){*error, message};
    copy_harmless((*out)->error.message, sizeof error->message, error->message);
    return (of_status)error->status;
}

/* Null when the text is empty. */
static void put_unless_empty(JsonBuilder *json, cJSON *parent, const char *key, Span text) {
    if (text.size) {
        utf8_put_json(json, parent, key, text);
    } else {
        json_put_null(json, parent, key);
    }
}

void put_question(JsonBuilder *json, cJSON *parent, const Error *error) {
    cJSON *object = json_put_object(json, parent, "error");
    utf8_put_json(json, object, "cause", span_of(error->message));
    put_unless_empty(json, object, "file", span_of(error->file));
    json_put_number(json, object, "line", error->line ? (double)error->line : NAN);
    cJSON *list = json_put_array(json, object, "choices");
    for (size_t i = 0; i < error->choice_count; i++) {
        ErrorChoice choice = error_choice(error, i);
        cJSON *item = json_put_object(json, list, NULL);
        json_put_text(json, item, "option", choice.option);
        put_unless_empty(json, item, "value", span_of(choice.value));
        utf8_put_json(json, item, "sample", span_of(choice.sample));
    }
}

const char *of_error_message(const of_error *error) {
    return !error ? "" : error->message ? error->message : error->error.message;
}

const char *of_error_file(const of_error *error) {
    return error && error->error.file[0] ? error->error.file : NULL;
}

size_t of_error_line(const of_error *error) {
    return error ? error->error.line : 0;
}

size_t of_error_choice_count(const of_error *error) {
    return error ? error->error.choice_count : 0;
}

const char *of_error_choice(const of_error *error, size_t index, of_choice_part part) {
    if (index >= of_error_choice_count(error)) {
        return NULL;
    }
    ErrorChoice choice = error_choice(&error->error, index);
    return part == OF_CHOICE_OPTION   ? choice.option
           : part == OF_CHOICE_SAMPLE ? choice.sample
           : choice.value[0]          ? choice.value
                                      : NULL;
}

void of_error_free(of_error *error) {
    if (error && error != &NO_MEMORY) {
        free(error->message);
        free(error);
    }
}

/* Setting, checking and reading options. */
#include "api/errors.h"
#include "api/option_table.h"
#include "base/file.h"
#include "base/locale.h"
#include "base/parallel.h"
#include "text/utf8.h"

of_options *of_options_new(void) {
    of_options *options = calloc(1, sizeof *options);
    Strings *values = array_new(OPTION_TOTAL, sizeof *values);
    if (!options || !values) {
        free(options);
        free(values);
        return NULL;
    }
    options->values = values;
    return options;
}

void of_options_free(of_options *options) {
    if (!options) {
        return;
    }
    for (size_t i = 0; i < OPTION_TOTAL; i++) {
        strings_free(&options->values[i]);
    }
    for (size_t i = 0; i < options->arguments.count; i++) {
        argument_free(&options->arguments.items[i]);
    }
    free(options->values);
    free(options->arguments.items);
    free(options);
}

static bool is_choice(const char *choices, const char *value) {
    Span rest = span_of(choices);
    for (Span choice; span_next(&rest, '|', &choice);) {
        if (span_is(choice, value)) {
            return true;
        }
    }
    return false;
}

static bool check_value(const of_option *option, const char *value, Error *error) {
    const char *name = option->name;
    if (option->kind == OPTION_SWITCH) {
        return !value || fail_usage(error, "--%s takes no value", name);
    }
    if (!value || !value[0]) {
        return fail_usage(error, "--%s needs a value: %s", name, option->value);
    }
    Span text = span_of(value);
    uint64_t count = 0;
    double number = 0;
    switch (option->kind) {
    case OPTION_CHOICE:
        return is_choice(option->value, value) ||
               fail_usage(error, "--%s takes %s, not '%s'", name, option->value, value);
    case OPTION_COUNT:
        /* Larger numbers would not survive in JSON. */
        return (span_to_unsigned(text, &count) && count <= 1ULL << 53) ||
               fail_usage(error, "--%s takes a whole number up to 2^53, not '%s'", name, value);
    case OPTION_NUMBER:
        return (span_to_double(text, &number) && number >= 0) ||
               fail_usage(error, "--%s takes a number such as 0.3, not '%s'", name, value);
    case OPTION_TEXT:
        return utf8_valid_size(text) == text.size ||
               fail_usage(error, "the value of --%s is not valid UTF-8", name);
    default:
        return true;
    }
}

bool options_set(of_options *options, const char *name, const char *value, Error *error) {
    const of_option *option = option_find(name);
    if (!option) {
        return fail_usage(error, "there is no option --%s", name);
    }
    if (!check_value(option, value, error)) {
        return false;
    }
    Strings *values = &options->values[option - OPTIONS];
    if (!strings_add(values, span_of(value))) {
        return fail_memory(error);
    }
    if (!(option->flags & REPEATABLE) && values->count > 1) {
        free(values->items[0]);
        values->items[0] = values->items[--values->count];
    }
    return true;
}

of_status of_options_set(of_options *options, const char *name, const char *value,
                         of_error **error) {
    Error failure;
    if (!options || !name) {
        return publish(fail_usage(&failure, "the options or the name is NULL"), &failure, error);
    }
    LocaleScope scope;
    bool ok = locale_enter(&scope, &failure) && options_set(options, name, value, &failure);
    locale_leave(&scope);
    return publish(ok, &failure, error);
}

const Strings *option_list(const of_options *options, const char *name) {
    static const Strings NONE = {0};
    const of_option *option = option_find(name);
    return option ? &options->values[option - OPTIONS] : &NONE;
}

bool option_given(const of_options *options, const char *name) {
    return option_list(options, name)->count > 0;
}

const char *option_text(const of_options *options, const char *name) {
    const Strings *values = option_list(options, name);
    return values->count ? values->items[values->count - 1] : NULL;
}

bool option_is(const of_options *options, const char *name, const char *value) {
    const char *text = option_text(options, name);
    return text && strcmp(text, value) == 0;
}

uint64_t option_count(const of_options *options, const char *name, uint64_t otherwise) {
    uint64_t count = 0;
    return span_to_unsigned(span_of(option_text(options, name)), &count) ? count : otherwise;
}

double option_number(const of_options *options, const char *name, double otherwise) {
    double number = 0;
    return span_to_double(span_of(option_text(options, name)), &number) ? number : otherwise;
}

size_t option_threads(const of_options *options) {
    uint64_t threads = option_count(options, "threads", 0);
    return threads ? (size_t)(threads < MAX_THREADS ? threads : MAX_THREADS) : processor_count();
}

void options_to_json(const of_options *options, unsigned flag, JsonBuilder *builder,
                     cJSON *object) {
    for (size_t i = 0; i < OPTION_TOTAL; i++) {
        const Strings *values = &options->values[i];
        if (!(OPTIONS[i].flags & flag) || !values->count) {
            continue;
        }
        if (OPTIONS[i].kind == OPTION_SWITCH) {
            json_put_bool(builder, object, OPTIONS[i].name, true);
            continue;
        }
        cJSON *list = json_put_array(builder, object, OPTIONS[i].name);
        for (size_t j = 0; j < values->count; j++) {
            Span value = span_of(values->items[j]);
            utf8_put_json(builder, list, NULL,
                          OPTIONS[i].kind == OPTION_PATH ? path_name(value) : value);
        }
    }
}

bool options_from_json(of_options *options, unsigned flag, const cJSON *object, const char *file,
                       Error *error) {
    JSON_EACH(item, object) {
        const of_option *option = item->string ? option_find(item->string) : NULL;
        if (!option || !(option->flags & flag)) {
            return fail_input(error, file, 0, "the option '%s' is unknown; upgrade orthofold",
                              item->string ? item->string : "");
        }
        bool ok = cJSON_IsArray(item) || options_set(options, option->name, NULL, error);
        for (const cJSON *value = item->child; ok && value; value = value->next) {
            ok = options_set(options, option->name, cJSON_GetStringValue(value), error);
        }
        if (!ok) {
            return error->status == STATUS_BAD_USAGE &&
                   fail_input(error, file, 0, "%s", error->message);
        }
    }
    return true;
}

void of_options_on_output(of_options *options, of_output_callback *callback, void *context) {
    if (options) {
        options->output = callback;
        options->output_context = context;
    }
}

void of_options_on_warning(of_options *options, of_warning_callback *callback, void *context) {
    if (options) {
        options->warning = callback;
        options->warning_context = context;
    }
}

void of_options_on_progress(of_options *options, of_progress_callback *callback, void *context) {
    if (options) {
        options->progress = callback;
        options->progress_context = context;
    }
}

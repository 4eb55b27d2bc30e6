/* Setting, checking and storing options. */
#include "api/options.h"

#include "api/errors.h"
#include "base/file.h"
#include "os/os.h"
#include "text/unicode.h"
#include "text/utf8.h"

of_options *of_options_new(void) {
    return calloc(1, sizeof(of_options) + OPTION_TOTAL * sizeof(Strings));
}

void of_options_free(of_options *options) {
    if (!options) {
        return;
    }
    for (size_t i = 0; i < OPTION_TOTAL; i++) {
        strings_free(&options->values[i]);
    }
    arguments_free(&options->arguments);
    free(options);
}

of_options *options_copy(const of_options *options) {
    of_options *copy = of_options_new();
    bool ok = copy != NULL;
    for (size_t i = 0; ok && i < OPTION_TOTAL; i++) {
        for (size_t j = 0; ok && j < options->values[i].count; j++) {
            ok = strings_add(&copy->values[i], span_of(options->values[i].items[j]));
        }
    }
    if (!ok) {
        of_options_free(copy);
        return NULL;
    }
    copy->callbacks = options->callbacks;
    return copy;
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
        return option_choice(option, value) ||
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

static bool options_set(of_options *options, const char *name, const char *value, Error *error) {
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
    if (option->kind == OPTION_PATH) {
        os_standard_path(values->items[values->count - 1]);
    }
    if (option->storage != STORE_LIST && values->count > 1) {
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
    void *locale = os_enter_c_locale();
    bool ok = (locale || fail_memory(&failure)) && options_set(options, name, value, &failure);
    os_leave_c_locale(locale);
    return publish(ok, &failure, error);
}

/* Points `*list`, unless it is NULL, at a copy. */
static bool keep_list(Arena *arena, const Argument *argument, const char *const **list,
                      const char *what, Error *error) {
    size_t count = argument->segments.count;
    if (!*list) {
        return true;
    }
    const char **copies =
        count < SIZE_MAX / sizeof *copies ? arena_allocate(arena, count * sizeof *copies) : NULL;
    for (size_t i = 0; copies && i < count; i++) {
        Span item = span_of((*list)[i]);
        if (!item.data || utf8_valid_size(item) != item.size || item.size > UINT32_MAX) {
            return fail_input(error, argument->name, i + 1, "the %s is %s", what,
                              item.data ? "not valid UTF-8, or longer than 4 GB" : "NULL");
        }
        if (!(copies[i] = arena_copy(arena, item))) {
            return fail_memory(error);
        }
    }
    *list = copies;
    return copies || fail_memory(error);
}

bool arguments_add(Arguments *arguments, Argument argument, Error *error) {
    Arena *arena = &arguments->arena;
    SegmentLists *segments = &argument.segments;
    if (argument.kind == ARGUMENT_SEGMENTS && (!segments->texts || !segments->count)) {
        return fail_input(error, argument.name, 0, "there are no segments");
    }
    if (!argument.name || (!argument.bytes.data && argument.bytes.size)) {
        return fail_usage(error, argument.name ? "the bytes are NULL" : "the argument is NULL");
    }
    char *name = arena_copy(arena, span_of(argument.name));
    if (!name) {
        return fail_memory(error);
    }
    if (argument.kind == ARGUMENT_TEXT) {
        os_standard_path(name);
    }
    argument.name = name;
    return keep_list(arena, &argument, &segments->ids, "id", error) &&
           keep_list(arena, &argument, &segments->texts, "text", error) &&
           keep_list(arena, &argument, &segments->speakers, "speaker", error) &&
           ((arena_keep(arena, &argument.bytes) && ARRAY_PUSH(arguments->list, argument)) ||
            fail_memory(error));
}

void arguments_free(Arguments *arguments) {
    free(arguments->list.items);
    arena_free(&arguments->arena);
    *arguments = (Arguments){0};
}

static of_status add_argument(of_options *options, Argument argument, of_error **error) {
    Error failure;
    bool ok = (options || fail_usage(&failure, "the options are NULL")) &&
              arguments_add(&options->arguments, argument, &failure);
    return publish(ok, &failure, error);
}

of_status of_options_add_argument(of_options *options, const char *argument, of_error **error) {
    return add_argument(options, (Argument){.kind = ARGUMENT_TEXT, .name = argument}, error);
}

of_status of_options_add_bytes(of_options *options, const char *name, const void *bytes,
                               size_t size, of_error **error) {
    return add_argument(
        options, (Argument){.kind = ARGUMENT_BYTES, .name = name, .bytes = {bytes, size}}, error);
}

of_status of_options_add_segments(of_options *options, const char *name, size_t count,
                                  const char *const *ids, const char *const *texts,
                                  const char *const *speakers, of_error **error) {
    return add_argument(
        options, (Argument){ARGUMENT_SEGMENTS, name, .segments = {count, ids, texts, speakers}},
        error);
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

void add_shell_options(const of_options *options, bool (*shown)(const of_option *option),
                       Buffer *out) {
    for (size_t i = 0; i < OPTION_TOTAL; i++) {
        for (size_t j = 0; j < options->values[i].count && shown(&OPTIONS[i]); j++) {
            buffer_format(out, " --%s", OPTIONS[i].name);
            if (OPTIONS[i].kind != OPTION_SWITCH) {
                add_shell_word(out, options->values[i].items[j]);
            }
        }
    }
}

void of_options_on_output(of_options *options, of_output_callback *callback, void *context) {
    if (options) {
        options->callbacks.output = callback;
        options->callbacks.output_context = context;
    }
}

void of_options_on_warning(of_options *options, of_warning_callback *callback, void *context) {
    if (options) {
        options->callbacks.warning = callback;
        options->callbacks.warning_context = context;
    }
}

void of_options_on_progress(of_options *options, of_progress_callback *callback, void *context) {
    if (options) {
        options->callbacks.progress = callback;
        options->callbacks.progress_context = context;
    }
}

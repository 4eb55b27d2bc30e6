/* Reading a model's file: a heading, the lines of its own kind, hashes of its training text, and
   a line `end`. */
#include "spelling/model.h"

#include "text/utf8.h"

void model_free(Model *model) {
    if (!model) {
        return;
    }
    if (model->kind == MODEL_PAIRS) {
        pair_model_free(&model->pairs);
    } else {
        context_free(&model->context);
    }
    seen_free(&model->seen);
    free(model);
}

/* The first line of the model itself tells. */
static ModelKind find_kind(KeywordLines lines) {
    while (lines_next(&lines)) {
        if (!lines_at_heading(&lines) && !lines_at_seen(&lines)) {
            return span_is(lines.keyword, "pairs") ? MODEL_PAIRS : MODEL_CONTEXT;
        }
    }
    return MODEL_CONTEXT;
}

static bool read_line(Model *model, KeywordLines *lines) {
    if (model->kind == MODEL_CONTEXT && lines_at_context(lines)) {
        return context_read_line(&model->context, lines);
    }
    if (model->kind == MODEL_PAIRS && span_is(lines->keyword, "pairs")) {
        return pair_model_read(&model->pairs, lines);
    }
    if (lines_at_seen(lines)) {
        return seen_read(&model->seen, lines);
    }
    if (lines_at_heading(lines)) {
        return lines_read_heading(lines);
    }
    return fail_line(lines,
                     "'%.*s' does not belong in a spelling model; `orthofold learn` makes one",
                     QUOTED(lines->line));
}

static bool read_model(Model *model, Loader *loader, const LoadedFile *source, Error *error) {
    KeywordLines lines = lines_start(source, error);
    lines.newest_format = MODEL_FORMAT;
    model->source = source;
    model->kind = find_kind(lines);
    if (model->kind == MODEL_CONTEXT && !context_start(&model->context)) {
        return fail_memory(error);
    }
    bool ended = false;
    while (!ended && lines_next(&lines)) {
        ended = span_is(lines.line, "end");
        if (!ended && !read_line(model, &lines)) {
            return false;
        }
    }
    if (!lines_finish(&lines, loader)) {
        return false;
    }
    model->heading = lines.heading;
    return (ended && !lines_next(&lines)) ||
           fail_line(&lines, "a model's last line must be 'end', so this one is cut short or added "
                             "to; learn it again");
}

Model *model_load(Loader *loader, const LoadedFile *source, Error *error) {
    Model *model = calloc(1, sizeof *model);
    if (!(model || fail_memory(error)) || !read_model(model, loader, source, error)) {
        model_free(model);
        return NULL;
    }
    return model;
}

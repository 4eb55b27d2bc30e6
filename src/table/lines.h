/* What the line-based files, tables and models, share: comments, keywords and the heading. */
#pragma once

#include "table/loader.h"

/* The lines `format`, `name`, `version`, `description` and `source`. */
typedef struct {
    bool has_format;
    Span name, description;
    uint64_t version;
    const char *id, *label; /* set by lines_finish, from loader_identify and loader_label */
} Heading;

typedef struct {
    const LoadedFile *source;
    Span rest;
    size_t number;
    Span line;           /* without its comment */
    Span keyword, value; /* its first word, and the others */
    Heading heading;
    uint64_t newest_format; /* of this kind of file, if that is above 1 */
    Error *error;
} KeywordLines;

KeywordLines lines_start(const LoadedFile *source, Error *error);

/* Moves to the next line that holds more than a comment. False at the end. */
bool lines_next(KeywordLines *lines);

bool lines_at_heading(const KeywordLines *lines);
bool lines_read_heading(KeywordLines *lines);

/* Checks that the heading was whole. */
bool lines_finish(KeywordLines *lines, Loader *loader);

#define fail_line(lines, ...)                                                                      \
    fail_input((lines)->error, (lines)->source->place, (lines)->number, __VA_ARGS__)

/* The two arguments of "%.*s" for quoting the start of some text. */
#define QUOTED(text) SPAN_ARGS(utf8_head(text, 60))

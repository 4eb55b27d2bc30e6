/* Reading a table or a model line by line. */
#include "table/lines.h"

#include "text/utf8.h"
#include "text/words.h"

KeywordLines lines_start(const LoadedFile *source, Error *error) {
    return (KeywordLines){.source = source, .rest = source->content, .error = error};
}

static Span without_comment(Span line) {
    const char *sign = line.size ? memchr(line.data, '#', line.size) : NULL;
    for (size_t at = sign ? (size_t)(sign - line.data) : line.size; at < line.size; at++) {
        if (line.data[at] == '#' && (at == 0 || (uint8_t)line.data[at - 1] <= ' ')) {
            return span_slice(line, 0, at);
        }
    }
    return line;
}

bool lines_next(KeywordLines *lines) {
    for (Span line; span_next(&lines->rest, '\n', &line);) {
        lines->number++;
        lines->line = lines->value = span_trim(without_comment(line));
        if (next_word(&lines->value, &lines->keyword)) {
            lines->value = span_trim(lines->value);
            return true;
        }
    }
    return false;
}

bool lines_at_heading(const KeywordLines *lines) {
    static const char *const keywords[] = {"format", "name", "version", "description", "source"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (span_is(lines->keyword, keywords[i])) {
            return true;
        }
    }
    return false;
}

bool lines_read_heading(KeywordLines *lines) {
    Heading *heading = &lines->heading;
    uint64_t number = 0;
    bool is_number = span_to_unsigned(lines->value, &number);
    bool repeated = false;
    if (span_is(lines->keyword, "format")) {
        heading->has_format = true;
        return (is_number && number && number <= lines->newest_format) ||
               check_format(lines->source, lines->number, is_number ? number : 0, lines->error);
    }
    if (span_is(lines->keyword, "name")) {
        repeated = heading->name.size > 0;
        heading->name = lines->value;
        if (!is_valid_name(lines->value)) {
            return fail_line(lines, "'%.*s' is no name; use ASCII letters, digits and hyphens",
                             QUOTED(lines->value));
        }
    } else if (span_is(lines->keyword, "version")) {
        repeated = heading->version > 0;
        heading->version = number;
        if (!is_number || !number) {
            return fail_line(lines, "the version must be a whole number from 1");
        }
    } else if (span_is(lines->keyword, "description") && !heading->description.size) {
        heading->description = lines->value;
    }
    return !repeated ||
           fail_line(lines, "this is the second '%.*s' line; remove one", QUOTED(lines->keyword));
}

bool lines_finish(KeywordLines *lines, Loader *loader) {
    Heading *heading = &lines->heading;
    const char *missing = !heading->has_format  ? "format 1"
                          : !heading->name.size ? "name my-variety"
                          : !heading->version   ? "version 1"
                                                : NULL;
    if (missing) {
        return fail_input(lines->error, lines->source->place, 1,
                          "the heading is not whole; add a line like '%s' at the top", missing);
    }
    heading->id =
        loader_identify(loader, lines->source, heading->name, heading->version, lines->error);
    heading->label =
        heading->id ? loader_label(loader, lines->source, heading->id, NULL, lines->error) : NULL;
    return heading->label != NULL;
}

/* What the readers of all formats share. */
#include "read/source.h"

#include "text/utf8.h"
#include "text/words.h"

#include <stdio.h>
#include <unicode/uchar.h>

enum { EXCERPT_CHARACTERS = 60 };

/* A recogniser may end a segment this many seconds before it starts. It then has no length. */
static const double SLIGHTLY_BACKWARDS = 0.5;

FilePlace file_place(const char *path, size_t line) {
    FilePlace place;
    snprintf(place.text, sizeof place.text, line ? "%s:%zu" : "%s", path, line);
    return place;
}

void note_ambiguity(const Source *source, size_t line, size_t words, const char *format, ...) {
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    Error question;
    fail_input(&question, source->path, line, "%s", cause);
    report_ambiguity(source->listener, &question, words);
}

OptionName own_option(const Source *source, const char *name) {
    const ReadOptions *options = source->options;
    const char *own = strcmp(name, "tier") == 0          ? options->tier_option
                      : strcmp(name, "text-column") == 0 ? options->text_column_option
                                                         : NULL;
    const char *side =
        options->side == SIDE_HYPOTHESIS ? "hyp-" : (options->inspecting ? "" : "ref-");
    OptionName option;
    snprintf(option.text, sizeof option.text, "%s%s", own ? "" : side, own ? own : name);
    return option;
}

bool source_set(Source *source, const char *column, size_t row, Span value) {
    if (!value.data) {
        return true;
    }
    Span *values = corpus_need_column(source->corpus, span_of(column));
    if (!values) {
        return fail_memory(source->error);
    }
    values[row] = value;
    return true;
}

static bool refuse_count(Source *source) {
    return fail_source(source, 0, "past the limit of %d lines or segments; split the file",
                       MAX_SEGMENTS);
}

bool source_add(Source *source, const Entry *entry) {
    Corpus *corpus = source->corpus;
    size_t row = corpus->segments.count;
    if (row == MAX_SEGMENTS) {
        return refuse_count(source);
    }
    bool backwards = entry->timed && entry->end < entry->start;
    if (backwards && entry->start - entry->end > SLIGHTLY_BACKWARDS && !source->options->nist) {
        note_ambiguity(source, entry->line, 2 * count_words(entry->text),
                       "the segment ends at %.3f s, before its start at %.3f s; correct the times",
                       entry->end, entry->start);
    }
    if (!corpus_reserve(corpus, row + 1) ||
        !source_set(source, COLUMN_SPEAKER, row, entry->speaker) ||
        !source_set(source, COLUMN_RECORDING, row, entry->recording) ||
        !source_set(source, COLUMN_CHANNEL, row, entry->channel) ||
        !source_set(source, COLUMN_TIER, row, entry->tier) ||
        (entry->timed && !corpus_need_times(corpus)) ||
        (entry->left_out && !corpus_leave_out(corpus, row, LEFT_OUT_TIER)) ||
        (entry->word_times && !corpus_need_word_times(corpus))) {
        return fail_memory(source->error);
    }
    if (entry->timed) {
        corpus->starts[row] = entry->start;
        corpus->ends[row] = backwards ? entry->start : entry->end;
    }
    if (entry->word_times) {
        corpus->word_times[row] = entry->word_times;
    }
    Segment *segment = &corpus->segments.items[corpus->segments.count++];
    *segment = (Segment){.id = entry->id.data,
                         .id_size = (uint32_t)size_min(entry->id.size, UINT32_MAX),
                         .text = entry->text.data ? entry->text.data : "",
                         .text_size = (uint32_t)entry->text.size,
                         .line = (uint32_t)entry->line};
    return corpus_check_size(corpus, segment, entry->text, source->error);
}

bool source_reserve_lines(Source *source) {
    Lines lines = {source->text, 0};
    for (Span line; next_line(&lines, &line);) {
        if (line.size > MAX_LINE_BYTES) {
            return fail_source(source, lines.number,
                               "the line is past the limit of %d MiB; split it into segments",
                               MAX_LINE_BYTES / MEBIBYTE);
        }
    }
    /* The walk has counted one line past the last. */
    if (lines.number - 1 > MAX_SEGMENTS) {
        return refuse_count(source);
    }
    return corpus_reserve(source->corpus, lines.number) || fail_memory(source->error);
}

bool source_own(Source *source, Span *text) {
    return arena_keep(&source->corpus->arena, text) || fail_memory(source->error);
}

bool source_keep(Source *source, const Buffer *buffer, Span *kept) {
    *kept = buffer_span(buffer);
    return buffer_check(buffer, source->error) && source_own(source, kept);
}

bool source_describe(Source *source, const char *format, ...) {
    Buffer reading = {0};
    buffer_add_text(&reading, source->corpus->reading);
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&reading, format, arguments);
    va_end(arguments);
    Span kept = {0};
    bool ok = source_keep(source, &reading, &kept);
    if (ok) {
        source->corpus->reading = kept.data;
    }
    buffer_free(&reading);
    return ok;
}

bool source_undouble_quotes(Source *source, Span *text) {
    if (!span_has(*text, '"')) {
        return true;
    }
    char *copy = arena_copy(&source->corpus->arena, *text);
    if (!copy) {
        return fail_memory(source->error);
    }
    size_t size = 0;
    for (size_t i = 0; i < text->size; i++) {
        copy[size++] = text->data[i];
        i += text->data[i] == '"';
    }
    *text = (Span){copy, size};
    return true;
}

bool span_map_add(SpanMap *map, Span key, Span value, Error *error) {
    uint32_t number = dictionary_add(&map->keys, key);
    return (number != NOT_FOUND &&
            (number < map->values.count || ARRAY_PUSH(map->values, value))) ||
           fail_memory(error);
}

Span span_map_find(const SpanMap *map, Span key) {
    uint32_t number = dictionary_find(&map->keys, key);
    return number < map->values.count ? map->values.items[number] : (Span){0};
}

void span_map_free(SpanMap *map) {
    dictionary_free(&map->keys);
    free(map->values.items);
    *map = (SpanMap){0};
}

bool next_filled_line(Lines *lines, Span *line) {
    while (next_line(lines, line)) {
        *line = trim_white_space(*line);
        if (line->size) {
            return true;
        }
    }
    return false;
}

bool next_field(Span *rest, Span *field) {
    size_t start = 0;
    while (start < rest->size && is_ascii_space(rest->data[start])) {
        start++;
    }
    size_t end = start;
    while (end < rest->size && !is_ascii_space(rest->data[end])) {
        end++;
    }
    *field = span_slice(*rest, start, end);
    *rest = span_slice(*rest, end, rest->size);
    return end > start;
}

Span trim_unusual_ends(Span text) {
    size_t from = 0;
    for (size_t at = 0; at < text.size && is_white_space(utf8_next(text, &at));) {
        from = at;
    }
    size_t to = text.size;
    while (to > from) {
        size_t last = to - 1;
        while (utf8_is_continuation(text.data[last])) {
            last--;
        }
        size_t at = last;
        if (!is_white_space(utf8_next(text, &at))) {
            break;
        }
        to = last;
    }
    return span_slice(text, from, to);
}

bool has_digit(Span text) {
    for (size_t at = 0; at < text.size;) {
        uint32_t character = utf8_next(text, &at);
        if (character < 0x80 ? is_digit((char)character) : u_isdigit((UChar32)character)) {
            return true;
        }
    }
    return false;
}

uint32_t parse_hex(Span text, size_t at, size_t count) {
    uint32_t value = 0;
    for (; count; count--, at++) {
        int digit = at < text.size ? hex_digit(text.data[at]) : -1;
        if (digit < 0) {
            return 0;
        }
        value = value * 16 + (uint32_t)digit;
    }
    return value;
}

size_t place_in_list(const char *list, Span word) {
    Span rest = span_of(list);
    size_t place = 1;
    for (Span item; word.size && span_next(&rest, ' ', &item); place++) {
        size_t same = 0;
        while (item.size == word.size && same < word.size &&
               item.data[same] == lower_ascii(word.data[same])) {
            same++;
        }
        if (same == word.size) {
            return place;
        }
    }
    return 0;
}

Excerpt excerpt(Span text) {
    Excerpt shown = {{0}};
    text = trim_white_space(text);
    Span head = utf8_head(text, EXCERPT_CHARACTERS);
    for (size_t i = 0; i < head.size; i++) {
        shown.text[i] = (char)((uint8_t)head.data[i] < ' ' ? ' ' : head.data[i]);
    }
    if (head.size < text.size) {
        memcpy(shown.text + head.size, "...", 3);
    }
    return shown;
}

/* One file as a format's reader sees it, and the ways in which it adds to the corpus. */
#pragma once

#include "base/buffer.h"
#include "base/dictionary.h"
#include "corpus/corpus.h"
#include "corpus/limits.h"
#include "read/options.h"
#include "text/name.h"

#include <math.h>

typedef struct {
    const char *path; /* for messages */
    Span name;        /* the file's own name, less ".gz" */
    Span extension;   /* of `name`, without the dot */
    Span stem;        /* names the recording of a file that holds one; the corpus owns it */
    Span text;        /* decoded, unless the format is binary; the corpus owns it */
    bool plain_ids;   /* set by reading: no id can hold a tab or a line break */
    bool guessed_ids; /* set by reading: they are first words, or a column of another name */
    Span id_column;   /* set by reading: the ids' column or tier, as --id-column would name it */
    /* Set by a refusal: the formats, with spaces between, that may read the file. */
    const char *other_formats;
    bool on_disk;     /* paths in it may be followed */
    bool in_folder;   /* it is one of several files of a corpus */
    bool among_lines; /* all the files may be plain lines, and are judged for ids together */
    bool *tiers_met;  /* in a folder: whether some file has had each --tier, and then any tier */
    const ReadOptions *options;
    Corpus *corpus; /* this file's alone */
    const Listener *listener;
    Error *error;
} Source;

#define fail_source(source, line, ...)                                                             \
    fail_input((source)->error, (source)->path, line, __VA_ARGS__)

/* "path:line", or the path alone when `line` is 0. */
typedef struct {
    char text[sizeof((Error){0}).file + sizeof ":18446744073709551615"];
} FilePlace;

FilePlace file_place(const char *path, size_t line);

/* As warn_about. */
#define warn_source(source, line, quoted, ...)                                                     \
    warn_about((source)->listener, file_place((source)->path, line).text, quoted, __VA_ARGS__)

/* Raises an ambiguity that no option settles: it is refused if `words` are enough to move a result.
 */
void note_ambiguity(const Source *source, size_t line, size_t words, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* The option that sets `name`, such as "tier", for this transcript alone. */
typedef struct {
    char text[32];
} OptionName;

OptionName own_option(const Source *source, const char *name);

/* As error_offer, with that option. */
#define offer_source(source, error, name, value, ...)                                              \
    error_offer(error, own_option(source, name).text, value, __VA_ARGS__)

/* A segment to add. Its spans must last as long as the corpus; a column whose data is NULL is
   not made. */
typedef struct {
    Span id, text;
    Span speaker, recording, channel, tier;
    bool timed;
    bool left_out; /* it is on another speaker's tier */
    double start, end;
    const WordTime *word_times;
    size_t line;
} Entry;

bool source_add(Source *source, const Entry *entry);

/* Makes up the ids that one file does not give, and refuses those that it gives badly. */
bool complete_ids(Source *source);
/* Makes every id of the whole corpus unique, as --duplicates says. */
bool settle_duplicates(Source *source);

/* Sets one row's value in a column, which is added if need be. A value whose data is NULL
   changes nothing. */
bool source_set(Source *source, const char *column, size_t row, Span value);

/* Makes room for one segment for each line, after checking the limits on lines. */
bool source_reserve_lines(Source *source);

/* Appends to the corpus's `reading`. */
bool source_describe(Source *source, const char *format, ...) PRINTF_LIKE(2, 3);

/* Points `*kept` at a copy of the buffer that the corpus owns. */
bool source_keep(Source *source, const Buffer *buffer, Span *kept);

/* Points `*text` at a terminated copy of itself that the corpus owns. */
bool source_own(Source *source, Span *text);

/* Where the text has doubled quotes, points it at a copy with single ones. */
bool source_undouble_quotes(Source *source, Span *text);

/* Replaces gzip data by what it expands to. Other content stays as it is. */
bool expand_gzip(Buffer *content, const char *file, Error *error);
/* Refuses compressed data that has grown past the limit. */
bool check_expansion(size_t compressed, size_t expanded, const char *file, Error *error);

/* Values under keys. It copies the keys but not the values. Zero is empty. */
typedef struct {
    Dictionary keys;
    ARRAY(Span) values; /* numbered as `keys` */
} SpanMap;

/* A key keeps its first value. Memory is all that can fail. */
bool span_map_add(SpanMap *map, Span key, Span value, Error *error);
/* The data is NULL when the key is absent. */
Span span_map_find(const SpanMap *map, Span key);
void span_map_free(SpanMap *map);

/* Walks the lines of a text. A final newline starts no line. */
typedef struct {
    Span rest;
    size_t number; /* of the line last taken */
} Lines;

static inline bool next_line(Lines *lines, Span *line) {
    lines->number++;
    return lines->rest.size && span_next(&lines->rest, '\n', line);
}

/* As next_line, but trimmed, and passing over blank lines. */
bool next_filled_line(Lines *lines, Span *line);

/* Takes the next run of bytes other than ASCII white space off `*rest`. */
bool next_field(Span *rest, Span *field);

Span trim_unusual_ends(Span text);

/* Without Unicode white space at either end. */
static inline Span trim_white_space(Span text) {
    bool plain =
        text.size && (signed char)text.data[0] > ' ' && (signed char)text.data[text.size - 1] > ' ';
    return plain ? text : trim_unusual_ends(text);
}

/* Of any script. */
bool has_digit(Span text);

/* The value of the `count` hexadecimal digits at `at`, or 0 if they are not all there. */
uint32_t parse_hex(Span text, size_t at, size_t count);

/* Whether text may hold the code point: it is in range, and is no NUL and no surrogate. */
static inline bool is_text_character(uint64_t codepoint) {
    return codepoint && codepoint <= 0x10FFFF && (codepoint < 0xD800 || codepoint > 0xDFFF);
}

/* The place of `word`, from 1, in a lower-case list with spaces between, or 0. Case is ignored. */
size_t place_in_list(const char *list, Span word);

/* The start of a text on one line, for a message. */
typedef struct {
    char text[256];
} Excerpt;

Excerpt excerpt(Span text);

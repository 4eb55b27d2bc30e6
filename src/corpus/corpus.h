/* The segments of one transcript, whatever file they came from. */
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "base/hash_table.h"
#include "base/strings.h"

/* Kept small, because there may be ten million. All text is valid UTF-8 with no NUL. */
typedef struct {
    const char *id, *text;
    uint32_t id_size, text_size;
    uint32_t line; /* in its file, from 1; 0 when unknown */
    uint32_t file; /* index into the corpus's `files` */
} Segment;

static inline Span segment_id(const Segment *segment) {
    return (Span){segment->id, segment->id_size};
}

static inline Span segment_text(const Segment *segment) {
    return (Span){segment->text, segment->text_size};
}

/* Columns that readers fill under these names, whatever the file calls them. */
#define COLUMN_SPEAKER "speaker"
#define COLUMN_RECORDING "recording"
#define COLUMN_CHANNEL "channel"
#define COLUMN_AUDIO "audio"
#define COLUMN_TIER "tier"
#define COLUMN_FILE "file" /* in a folder: the name of each segment's file, less its extension */

#define FORMAT_FROZEN "frozen"

typedef struct {
    const char *name;
    Span *values; /* one for each segment */
} Column;

/* Where the ids come from. Every segment has an id, and no two share one. */
typedef enum {
    IDS_GIVEN, /* the file names them */
    IDS_LINES, /* plain lines: the line's number */
    IDS_MADE   /* made up from the recording and the times or position */
} IdKind;

/* Why a reference segment is not scored. Frozen references store these by name. */
typedef enum {
    KEPT,
    LEFT_OUT_WHERE,
    LEFT_OUT_IDS,
    LEFT_OUT_DURATION,
    LEFT_OUT_IGNORED, /* IGNORE_TIME_SEGMENT_IN_SCORING */
    LEFT_OUT_UNINTELLIGIBLE,
    LEFT_OUT_TIER,    /* speech on a tier of the chosen tiers' kind that was not chosen */
    LEFT_OUT_LEARNED, /* text that the profile was learned from */
    LEFT_OUT_COUNT
} LeftOut;

/* In seconds. The words of one of NIST's choices share a middle. */
typedef struct {
    double start, middle, end;
} WordTime;

/* A row that --duplicates dropped. */
typedef struct {
    Span id;
    uint32_t line, file;
    bool identical; /* its text is that of the row that was kept */
} Duplicate;

/* A table from ids to rows. See corpus/index.h. */
typedef struct {
    const Segment *segments;
    HashTable table;
    bool ignore_case; /* ASCII case, as sclite does */
} IdIndex;

/* Zero is empty. corpus_free releases every array with free, and `arena` and `blocks` hold what
   the spans and names point to. */
typedef struct {
    const char *name;        /* the path as given */
    const char *format;      /* as --format names it */
    const char *reading;     /* for people: "TSV, ids in 'id', text in 'text'" */
    const char *text_column; /* the name of the column that the texts came from, or NULL */
    IdKind ids;
    Strings files; /* every file that was read */
    ARRAY(Segment) segments;
    ARRAY(Column) columns; /* all but the id and the text */
    /* Seconds for each segment, NaN where unknown; NULL when none is known. */
    double *starts, *ends, *durations;
    /* For each segment, NULL or the time of each of its words; NULL when no word has a time. */
    const WordTime **word_times;
    uint8_t *left_out;       /* a LeftOut for each segment; NULL when all are kept */
    bool ignored_are_marked; /* by the rule of the version that froze it, which must stand */
    ARRAY(Duplicate) duplicates;
    /* Rows that lack cells, and cells that hold a spreadsheet's error such as #NAME?. */
    size_t short_rows, error_cells;
    bool audio_is_link; /* COLUMN_AUDIO is an ELAN file's media, which gives no durations */
    IdIndex *index;     /* of the ids, where reading has left one for the join; or NULL */
    Arena arena;
    Strings blocks;
} Corpus;

/* The column of that name, ignoring ASCII case if none matches exactly, or NULL. */
const Column *corpus_column(const Corpus *corpus, Span name);

static inline bool corpus_has_format(const Corpus *corpus, const char *format) {
    return span_is(span_of(corpus->format), format);
}

static inline bool corpus_keeps(const Corpus *corpus, size_t row) {
    return !corpus->left_out || corpus->left_out[row] == KEPT;
}

/* Empty when `column` is NULL. */
static inline Span column_value(const Column *column, size_t row) {
    return column ? column->values[row] : (Span){NULL, 0};
}

/* The file that a segment came from, for messages. */
const char *corpus_file(const Corpus *corpus, uint32_t file);

/* Refuses the input at the file and the line of a segment. */
#define fail_segment(error, corpus, segment, ...)                                                  \
    fail_input(error, corpus_file(corpus, (segment)->file), (segment)->line, __VA_ARGS__)

static inline Span corpus_text(const Corpus *corpus, size_t row) {
    return segment_text(&corpus->segments.items[row]);
}

/* Refuses a text that is past the limits of limits.h. `segment` says where it is. */
bool corpus_check_size(const Corpus *corpus, const Segment *segment, Span text, Error *error);

void corpus_free(Corpus *corpus);

/* The functions below build a corpus. Every array beside `segments` has room for its capacity, and
   each function is false or NULL when memory runs out. */

/* Makes room for `count` segments in all. */
bool corpus_reserve(Corpus *corpus, size_t count);

/* The values of a new last column. */
Span *corpus_add_column(Corpus *corpus, Span name);
/* The values of the column with exactly that name, which is added if need be. */
Span *corpus_need_column(Corpus *corpus, Span name);
void corpus_remove_column(Corpus *corpus, const char *name);

/* Each allocates its arrays, all unknown, unless they exist. */
bool corpus_need_seconds(Corpus *corpus, double **seconds);
bool corpus_need_times(Corpus *corpus);
bool corpus_need_word_times(Corpus *corpus);

bool corpus_leave_out(Corpus *corpus, size_t row, LeftOut reason);

/* Gives every segment `value` in a column, unless the corpus has that column. */
bool corpus_default_column(Corpus *corpus, const char *name, Span value);

/* Moves the segments of `part`, with all that they point to, to the end of `corpus`. */
bool corpus_append(Corpus *corpus, Corpus *part);

/* Removes the segments that `dropped` marks. */
void corpus_drop(Corpus *corpus, const bool *dropped);

/* Trims `*name` and points it at its NFC form in `arena`, unless it is in NFC or is not valid
   UTF-8. Names for which same_name holds then have the same bytes, as a dictionary needs. */
bool compose_name(Arena *arena, Span *name);

/* Puts in NFC the ids, and every column but the audio's paths, which must stay as they are on disk.
   Ids are not trimmed, since they are part of a reference's hash; the index of ids trims them. */
bool corpus_compose(Corpus *corpus);

/* The one table of fields. It gives the columns of segments.csv, which a kept scorer also returns,
   and says where summary.json has the figures of a score. Writing, reading back, summing and
   comparing all go by it. */
#pragma once

#include "score/scoring.h"
#include "score/summary.h"

/* Words and characters each have a run of fields: the TotalFigure from the size to the insertions,
   and then the rate. */
enum { RATE_IN_RUN = TOTAL_INSERTIONS + 1, TOTALS_RUN };

/* The columns in their order. Their values are those of the public of_field. */
typedef enum {
    FIELD_SYSTEM,
    FIELD_STAGE,
    FIELD_ID,
    FIELD_STATUS,
    FIELD_SPEAKER,
    FIELD_DURATION,
    FIELD_WORDS,
    FIELD_CHARS = FIELD_WORDS + TOTALS_RUN,
    FIELD_UNMAPPED = FIELD_CHARS + TOTALS_RUN,
    FIELD_CAUSES,
    FIELD_REFERENCE = FIELD_CAUSES + CAUSE_COUNT,
    FIELD_HYPOTHESIS,
    FIELD_FLAG,
    FIELD_CHAR_CAUSES,
    FIELD_RECORDING = FIELD_CHAR_CAUSES + CAUSE_COUNT,
    FIELD_START,
    FIELD_END,
    FIELD_REFERENCE_GIVEN,
    FIELD_HYPOTHESIS_GIVEN,
    FIELD_COUNT
} SegmentField;

/* The values are those of the public of_field_type. */
typedef enum { VALUE_TEXT, VALUE_INTEGER, VALUE_REAL } ValueType;

/* The first field of the counts, and of the causes, of RATE_WORDS or RATE_CHARS. */
static inline size_t totals_field(size_t rate) {
    return rate == RATE_WORDS ? FIELD_WORDS : FIELD_CHARS;
}

static inline size_t causes_field(size_t rate) {
    return rate == RATE_WORDS ? FIELD_CAUSES : FIELD_CHAR_CAUSES;
}

typedef struct {
    const char *name;
    ValueType type;
    bool is_cause;
    bool quotes_corpus;       /* results without text leave it out */
    const char *object, *key; /* in the JSON of a score; NULL for a field that is no part of one */
} FieldInfo;

extern const FieldInfo SEGMENT_FIELDS[FIELD_COUNT];

/* A score in JSON. A group has its own causes, the last stage has them in its system, and the
   earlier stages have none. */
typedef struct {
    const cJSON *counts, *causes;
} JsonScore;

static inline JsonScore stage_score(const cJSON *system, const cJSON *stage) {
    return (JsonScore){stage, stage && !stage->next ? system : NULL};
}

/* The object that holds the field's key, and the field's value. Each is NULL if it is absent. */
const cJSON *field_object(JsonScore score, size_t field);
const cJSON *field_value(JsonScore score, size_t field);

/* By SegmentField. What is unknown is NaN, or has NULL for its data. */
typedef struct {
    union {
        Span text;
        double number;
    } cells[FIELD_COUNT];
} SegmentRow;

/* A system's segment at one stage. */
typedef struct {
    const Scoring *scoring;
    const System *system;
    const Column *speakers, *recordings; /* of the reference, or NULL */
    size_t segment, stage;
} RowPlace;

/* At the last stage. */
RowPlace row_place(const Scoring *scoring, const System *system, size_t segment);

/* Fills only the fields of a score. */
void fill_score_fields(const Score *score, SegmentRow *row);

/* The row borrows from the result. */
void fill_segment_row(RowPlace place, const SegmentResult *result, SegmentRow *row);
/* The sums of all a system's segments at the last stage. */
void fill_total_row(const Scoring *scoring, const System *system, SegmentRow *row);

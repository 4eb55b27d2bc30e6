/* The rows of segments.csv, which are also what a kept scorer gives for a segment. */
#pragma once

#include "report/csv/csv.h"
#include "score/scoring.h"

/* The columns in their order. Their values are those of the public of_field. */
typedef enum {
    FIELD_SYSTEM,
    FIELD_STAGE,
    FIELD_ID,
    FIELD_STATUS,
    FIELD_SPEAKER,
    FIELD_DURATION,
    /* Each of these two starts a run: the size, hits, the three edits, and the rate. */
    FIELD_WORDS,
    FIELD_CHARS = FIELD_WORDS + 6,
    FIELD_UNMAPPED = FIELD_CHARS + 6,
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

typedef struct {
    const char *name;
    ValueType type;
    bool quotes_corpus; /* results without text leave it out */
} FieldInfo;

extern const FieldInfo SEGMENT_FIELDS[FIELD_COUNT];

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

/* The row borrows from the result. */
void fill_segment_row(RowPlace place, const SegmentResult *result, SegmentRow *row);
/* The sums of all a system's segments at the last stage. */
void fill_total_row(const Scoring *scoring, const System *system, SegmentRow *row);

/* Both add the columns of --by after the fields. */
bool write_segments_header(Csv *csv, const Scoring *scoring, Error *error);
bool write_segment_row(Csv *csv, RowPlace place, const SegmentRow *row, Error *error);

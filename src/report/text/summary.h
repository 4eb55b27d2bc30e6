/* A summary, for people. */
#ifndef ORTHOFOLD_REPORT_SUMMARY_TEXT_H
#define ORTHOFOLD_REPORT_SUMMARY_TEXT_H

#include "base/json.h"
#include "report/text/document.h"

/* `full` adds what is too long for a terminal. */
void describe_summary(const cJSON *summary, bool full, Document *document);

/* Sections of it. */
void describe_attribution(const cJSON *summary, Document *document);
void describe_control(const cJSON *summary, Document *document);
void describe_merges(const cJSON *summary, bool full, Document *document);
void describe_denominator(const cJSON *summary, Document *document);

/* The size of a "reference" object: "40 segments, 212 words and 1,103 characters". */
void add_reference_size(const cJSON *reference, Buffer *out);

/* A system's last stage. */
static inline const cJSON *headline_of(const cJSON *system) {
    return json_last(json_get(system, "stages"));
}

/* The rate of the COUNTS under `unit`, which is "words" or "chars". */
static inline double rate_of(const cJSON *holder, const char *unit) {
    return json_number(json_get(holder, unit), "rate");
}

/* Cells for S, D, I and H of a COUNTS object. */
void add_edit_cells(const cJSON *counts, Document *document);

#endif

/* The folder annotations/ of a results folder. */
#pragma once

#include "base/output.h"
#include "report/annotation/timeline.h"

/* Zero exports nothing. */
typedef struct {
    Annotations *annotations; /* for the pass over the segments to fill */
    TimedSegment *timeline;
} Export;

/* Does nothing unless the settings ask for an export. Refuses segments that have no place in time.
   The caller frees the export, also after a failure. */
bool export_begin(const Scoring *scoring, Export *export, Error *error);
/* Writes a file for each recording, once the annotations are filled. */
bool export_write(const Scoring *scoring, const Export *export, const char *folder,
                  Outputs *outputs, Error *error);
void export_free(Export *export);

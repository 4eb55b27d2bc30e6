/* A recording as a file for ELAN, in EAF 3.0. */
#ifndef ORTHOFOLD_REPORT_ANNOTATION_EAF_H
#define ORTHOFOLD_REPORT_ANNOTATION_EAF_H

#include "base/stream.h"
#include "report/annotation/timeline.h"

/* Its times are whole milliseconds. */
bool write_eaf(const ExportedRecording *exported, Stream *stream, Error *error);

#endif

/* A recording as a TextGrid for Praat, in its long text form. */
#ifndef ORTHOFOLD_REPORT_ANNOTATION_TEXTGRID_H
#define ORTHOFOLD_REPORT_ANNOTATION_TEXTGRID_H

#include "base/stream.h"
#include "report/annotation/timeline.h"

bool write_textgrid(const ExportedRecording *exported, Stream *stream, Error *error);

#endif

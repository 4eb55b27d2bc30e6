/* Where the page finds each segment's audio. assets/data.js describes the JSON. */
#ifndef ORTHOFOLD_REPORT_HTML_AUDIO_LINKS_H
#define ORTHOFOLD_REPORT_HTML_AUDIO_LINKS_H

#include "report/html/segments.h"

/* Writes null without --audio. */
bool write_audio_links(const Scoring *scoring, const PageSegments *page, Stream *stream,
                       Error *error);

#endif

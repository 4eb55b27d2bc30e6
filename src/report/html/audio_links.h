/* Where the page finds each segment's audio. assets/data.js describes the JSON. */
#pragma once

#include "report/html/segments.h"

/* Writes null without --audio. */
bool write_audio_links(const Scoring *scoring, const PageSegments *page, Stream *stream,
                       Error *error);

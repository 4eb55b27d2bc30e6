/* What the header of an ELAN file says of its times and its recording. */
#pragma once

#include "read/formats/xml.h"

/* Starts as {.units_per_second = 1000}. */
typedef struct {
    double units_per_second;
    double origin; /* where in the media the annotations' time 0 is, in milliseconds */
    Span media;    /* its path */
    bool has_media, has_audio;
} EafHeader;

/* Takes in <HEADER> and <MEDIA_DESCRIPTOR>, and passes over any other element. */
bool eaf_read_header(Xml *xml, EafHeader *header, const char *name, const char **attributes);

/* ELAN writes a path after "file:", with a slash before a Windows drive. */
Span path_of_url(Span url);

/* The links of an ELAN file, as its copy in another folder needs them. */
#pragma once

#include "report/annotation/original.h"

/* Set the first group, and zero the rest. */
typedef struct {
    Original *original;
    Span folder; /* of the copy */
    Span media;  /* a link from there to the recording that the run found, or empty */

    bool names_media; /* the original links to a file of that name */
    bool finds_media; /* one of its recordings is where it says */
} EafLinks;

/* Makes the links in a start tag lead from the copy to where they led from the original. */
void eaf_move_links(EafLinks *links, Span tag, const char *name, const char **attributes);

/* Follows that. Appends a <MEDIA_DESCRIPTOR> for the run's recording, if the original needs one.
   `origin` is its TIME_ORIGIN. */
void eaf_add_media(const EafLinks *links, double origin, Buffer *out);

/* Each appends valid UTF-8, escaped for XML. */
void add_xml(Span text, Buffer *out);
void add_xml_attribute(const char *name, Span value, Buffer *out);

/* What a copy of an ELAN file needs: links that lead from its new folder, the places where things
   may be put in, and the names and ids that are taken. */
#pragma once

#include "read/formats/eaf.h"
#include "report/annotation/tiers.h"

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

#define REFERENCE_TYPE "orthofold-reference"
#define SCORING_TYPE "orthofold-scoring"

/* The document and its children, in the schema's order, as far as the last that gains anything. */
typedef enum {
    EAF_OTHER,
    EAF_DOCUMENT,
    EAF_LICENSE,
    EAF_HEADER,
    EAF_TIME_ORDER,
    EAF_TIER,
    EAF_TYPE,
    EAF_LOCALE,
    EAF_LANGUAGE,
    EAF_CONSTRAINT,
    EAF_PARTS
} EafPart;

/* The last element of its kind. Here and below, places are offsets in the source's text. */
typedef struct {
    Span tag;         /* its start tag; the data is NULL if there is no such element */
    size_t inner_end; /* of its last child, or else of that tag */
    size_t end;
} EafElement;

typedef struct {
    double value;
    size_t before; /* the end of the tag above it */
} AlignedSlot;

/* Start from zero. */
typedef struct {
    EafHeader header;
    EafElement elements[EAF_PARTS];
    size_t media_end; /* of the header's last <MEDIA_DESCRIPTOR>, or 0 */
    ARRAY(AlignedSlot) slots;
    Span counter_tag, counter; /* the property lastUsedAnnotationId: its start tag and content */
    bool before_properties;    /* its format is older than 2.4, which brought them */
    bool has_association;      /* the <CONSTRAINT> that our dependent tiers need */
    /* The highest numbers, as in "a7", "ts7" and "orthofold-scoring7". */
    uint64_t last_annotation, last_slot, last_type;
    TierNumbers tiers;
} EafOutline;

/* Moves the links as well, unless `links` is NULL. The caller frees `slots`, also after a
   failure. */
bool outline_eaf(Original *original, EafLinks *links, EafOutline *outline);

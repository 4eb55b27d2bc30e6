/* Where things may be put into an ELAN file, and which names and ids it has taken. */
#pragma once

#include "read/formats/eaf/header.h"
#include "report/annotation/eaf_links.h"
#include "report/annotation/timeline.h"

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

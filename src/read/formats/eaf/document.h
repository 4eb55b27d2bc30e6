/* An ELAN document as it is written, before its times are worked out. */
#pragma once

#include "read/tabular/tiers.h"

/* Slots and annotations are referred to by their numbers, and NOT_FOUND is none. */
typedef struct {
    uint32_t tier;
    uint32_t from, to;         /* the slots of an alignable annotation */
    uint32_t parent, previous; /* of one that refers to another */
    uint32_t place, places;    /* among those that divide its parent */
    uint32_t root;             /* the annotation at the top of its chain of parents */
    uint32_t listed;           /* its place in `order` */
    bool defined, resolved;
    double start, end;
    Span text;
    size_t line;
} EafAnnotation;

typedef struct {
    Source *source;
    Tiers tiers;
    Dictionary slot_ids, annotation_ids;
    ARRAY(double) slots; /* NaN where unaligned */
    ARRAY(EafAnnotation) annotations;
    ARRAY(uint32_t) order; /* the annotations as the file lists them */
} Eaf;

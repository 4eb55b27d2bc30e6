/* A command's arguments: paths, bytes and segments. */
#pragma once

#include "read/read.h"

/* Zero is empty. */
typedef struct {
    enum { ARGUMENT_TEXT, ARGUMENT_BYTES, ARGUMENT_SEGMENTS } kind;
    const char *name; /* the argument itself, or what stands for the path */
    Span bytes;
    SegmentLists segments;
} Argument;

typedef struct {
    ARRAY(Argument) list;
    Arena arena; /* holds all that they point to */
} Arguments;

/* Checks an argument that borrows from the library's caller, and appends a copy of it. */
bool arguments_add(Arguments *arguments, Argument argument, Error *error);
void arguments_free(Arguments *arguments);

/* An argument that borrows these strings. */
Argument segments_argument(const char *name, size_t count, const char *const *ids,
                           const char *const *texts, const char *const *speakers);

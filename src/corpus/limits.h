/* The limits on input, which docs/reference/limits.md states. Each is far above real use. */
#pragma once

#include "base/file.h"

enum {
    MEBIBYTE = 1 << 20,
    /* Also for what a join by time or by recording puts together. */
    MAX_SEGMENT_WORDS = 1000000,
    /* Of a line, and of a segment's text. JSON and XML may have longer lines. */
    MAX_LINE_BYTES = LONGEST_LINE_MEBIBYTES * MEBIBYTE,
    /* Of a corpus, and the lines of a file. */
    MAX_SEGMENTS = 100000000,
    MAX_COLUMNS = 1000,
    /* Of JSON values, XML elements, ELAN references and folders. */
    MAX_NESTING = 100,
    /* Compressed data may always expand to the first; beyond it, only by the second. */
    FREE_EXPANSION_BYTES = 128 * MEBIBYTE,
    MAX_EXPANSION_RATIO = 200,
    /* Reference segments of one recording at one moment, in a join by time. */
    MAX_OVERLAP = 16
};

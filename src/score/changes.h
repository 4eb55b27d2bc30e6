/* What changed between two summaries. Wherever there are two of a thing, they are the earlier and
   the later. */
#pragma once

#include "score/summary.h"

/* NaN on a side that lacks it. */
typedef struct {
    double before, after;
} Shift;

/* A file of the profile that differs. A hash is NULL on a side that lacks the file. */
typedef struct {
    const char *name, *hashes[2];
} FileChange;

typedef struct {
    uint32_t codepoint;
    Shift count;
} CharacterChange;

typedef struct {
    Shift total;
    ARRAY(CharacterChange) characters; /* those whose count differs */
} UnmappedChange;

/* One may be NULL. */
typedef struct {
    const char *name;
    const Score *sides[2];
} StageChange;

/* A segment's headline on each side. A text's data is NULL where there is none. */
typedef struct {
    Span id, ref[2], hyp[2];
    Shift words, errors, char_errors;
    size_t order;
} MovedSegment;

typedef struct {
    const SystemSummary *sides[2];
    StageChange headline;
    ARRAY(StageChange) stages;
    UnmappedChange unmapped;
    ARRAY(MovedSegment) moved;
    size_t better, worse; /* segments with fewer word errors, and with more */
} SystemChange;

typedef struct {
    const char *name;
    bool added; /* or else removed */
} UnpairedSystem;

/* Zero is empty. It borrows from the summaries. */
typedef struct {
    const Summary *sides[2];
    ARRAY(FileChange) files;
    Shift segments, words, chars; /* of the reference */
    UnmappedChange unmapped;      /* of the reference */
    ARRAY(SystemChange) systems;
    ARRAY(UnpairedSystem) unpaired;
} Changes;

static inline const char *file_change_status(const FileChange *file) {
    return !file->hashes[0] ? "added" : !file->hashes[1] ? "removed" : "changed";
}

/* Fills all but each system's `moved`. Systems pair by name; a lone one on each side pairs whatever
   its name. False when memory runs out. */
bool changes_find(const Summary *before, const Summary *after, Changes *changes);
/* Given every segment in `moved`, keeps those that changed, the furthest first. */
void changes_keep_moved(SystemChange *system);
void changes_free(Changes *changes);

Shift shift_of_totals(const StageChange *stage, size_t rate, TotalFigure figure);
Shift shift_of_cause(const StageChange *stage, Cause cause);

enum { OWN_SCRIPT_FIGURES = 3 };
/* "low", "high" and "rate". */
extern const char *const OWN_SCRIPT_NAMES[OWN_SCRIPT_FIGURES];
Shift shift_of_own_script(const SystemChange *system, size_t figure);

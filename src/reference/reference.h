/* The reference: segments folded once, against which every stage of every system is scored. */
#pragma once

#include "base/stream.h"
#include "reference/unmapped.h"
#include "table/conventions.h"

/* A segment's number, here and in everything that scores, counts kept segments only. */
typedef struct {
    Corpus corpus;  /* the source, with the segments that were left out */
    size_t count;   /* kept segments */
    uint32_t *rows; /* each one's index in the corpus; NULL when all are kept */
    /* For each kept segment, as in ConvertedReference. `matching` and `spelling` are NULL when
       they were not asked for, or when the profile does not fold. */
    Span *folded, *matching, *spelling;
    /* NULL, or room for folding to give each row that is left out a word_hash for each of its
       folded words. The data is NULL where they are unknown, as in references frozen before
       format 3. */
    Span *word_hashes;
    Digest hash; /* of reference.tsv */
    UnmappedLog unmapped;
    /* NULL, or what is no speech on either side. The corpus's texts have none of it, and `written`,
       unless no text changed, has each row's text as it was. */
    Conventions *conventions;
    Span *written;
    /* Of a reference that was frozen before format 3. Its results had only tags taken out of the
       hypotheses, and these rules, unless NULL, give their figures again. */
    bool before_default_markup;
    Conventions *old_hypothesis_rules;
    uint64_t tags;         /* dropped */
    uint64_t dropped_rows; /* by --duplicates, before it was frozen */
    cJSON *options;        /* the options that chose and read the segments, by name */
    const char *frozen;    /* the folder that it came from, or NULL */
    bool settled;          /* folded and hashed as the options ask */
    Arena arena;
} Reference;

static inline size_t reference_row(const Reference *reference, size_t segment) {
    return reference->rows ? reference->rows[segment] : segment;
}

static inline Span reference_id(const Reference *reference, size_t segment) {
    return segment_id(&reference->corpus.segments.items[reference_row(reference, segment)]);
}

/* The text before any step, less its markup. */
static inline Span reference_source(const Reference *reference, size_t segment) {
    return segment_text(&reference->corpus.segments.items[reference_row(reference, segment)]);
}

/* The text with its markup. */
static inline Span reference_written(const Reference *reference, size_t segment) {
    return reference->written ? reference->written[reference_row(reference, segment)]
                              : reference_source(reference, segment);
}

/* NULL when nothing is taken out of the hypotheses. */
static inline const Conventions *hypothesis_conventions(const Reference *reference) {
    return reference->old_hypothesis_rules ? reference->old_hypothesis_rules
                                           : reference->conventions;
}

/* Empty when `column` is NULL. */
static inline Span reference_value(const Reference *reference, const Column *column,
                                   size_t segment) {
    return column ? column->values[reference_row(reference, segment)] : (Span){NULL, 0};
}

/* Six bits of a folded word, as a printable character: enough for a join to follow a segment that
   is left out, and too few to store its words. Frozen references hold them, so it never changes. */
char word_hash(Span word);

/* Seconds, or NaN. */
double reference_duration(const Reference *reference, size_t segment);

typedef struct {
    bool with_forms; /* fill `matching` and `spelling` */
    size_t threads;
    const Listener *listener;
} FoldOptions;

/* Takes the markup of the reference's `conventions`, which may be NULL, out of its corpus's texts,
   in the place of any that was taken out before. The texts as they were stay in `written`. With
   `selects`, short segments with unintelligible speech are left out, unless that would leave none.
 */
bool reference_remove_markup(Reference *reference, bool selects, Error *error);

/* Sets `*same` to whether other conventions would give each kept segment the words that it has. */
bool reference_keeps_words(const Reference *reference, const Conventions *conventions, bool *same,
                           Error *error);

/* Lists the kept segments of `corpus` in `rows` and `count`. */
bool reference_index(Reference *reference, Error *error);

/* Drops any earlier fold, and makes room for a new one. */
bool reference_allocate(Reference *reference, bool with_forms, Error *error);

/* Folds the kept segments of `corpus`, in the place of any earlier fold. */
bool reference_fold(Reference *reference, const Profile *profile, FoldOptions options,
                    Error *error);

/* Writes reference.tsv, and gives its hash. `texts` is `folded`, or another transcriber's texts,
   whose data is NULL where there is none. */
bool reference_write_texts(const Reference *reference, const Span *texts, Stream *stream,
                           Error *error);
bool reference_hash(const Reference *reference, const Span *texts, Digest *hash, Error *error);

void reference_free(Reference *reference);

/* learned.c */

/* The reference must be folded. Marks such segments LEFT_OUT_LEARNED and indexes the others, which
   must then be folded again if they are fewer. Refuses if that leaves no word, or would change a
   reference that is `frozen`. */
bool reference_leave_out_learned(Reference *reference, const Profile *profile, Error *error);

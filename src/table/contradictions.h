/* Rules of a user's table that would not do what they say. A table that is shipped, or stored with
   a frozen reference, is not held to this, so that it gives what it gave. */
#pragma once

#include "table/table.h"

static inline bool is_own_rule(const Rule *rule) {
    return rule->source->on_disk;
}

/* Refuses a rule that an earlier line of its file always beats, with another result. The table must
   be compiled. */
bool check_shadows(const Table *table, Error *error);

/* A composed letter that `keep` keeps whole, although another rule is for its mark. */
typedef struct {
    uint32_t letter, mark;
    const Rule *keeps, *for_mark;
} KeptMark;

/* Whether the text has one. */
bool find_kept_mark(const Table *table, CharacterSpan text, KeptMark *found);
/* Explains it, and is false. */
bool refuse_kept_mark(const KeptMark *found, Error *error);

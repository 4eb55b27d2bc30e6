/* The log of the characters that one side of a scoring lost. */
#pragma once

#include "base/dictionary.h"
#include "base/json.h"
#include "corpus/corpus.h"
#include "profile/convert.h"
#include "text/unicode.h"

typedef struct {
    uint32_t codepoint;
    uint32_t stage; /* the earliest at which it was lost */
    uint64_t count;
    uint64_t splits; /* how often it cut a word */
    uint64_t segments;
    size_t last_segment;
    /* The first word that it cut, or else the first that held it. The data is NULL when text is
     * withheld. */
    Span example, example_id;
    size_t example_segment;
} UnmappedEntry;

/* Zero is empty. */
typedef struct {
    ARRAY(UnmappedEntry) entries;
    uint64_t total;
    KeyIndex index; /* from code point to entry, until the log is sorted */
    Arena arena;
} UnmappedLog;

/* Each is false when memory runs out. `id` must outlive the log. */
bool unmapped_add(UnmappedLog *log, LostList lost, size_t segment, Span id);
/* Adds a log of other segments. The result does not depend on the order of merging. */
bool unmapped_merge(UnmappedLog *log, const UnmappedLog *other);

/* Puts the commonest first. Nothing may be added afterwards. */
void unmapped_sort(UnmappedLog *log);

/* `stage_names` is the profile's, or NULL for the reference's side, here and below. */
static inline const char *unmapped_stage(const UnmappedEntry *entry,
                                         const char *const *stage_names) {
    return stage_names ? stage_names[entry->stage] : "reference";
}

typedef struct {
    const char *name;
    uint64_t count;
} ScriptCount;

/* Sums the entries by script, in their order. Returns the number of scripts. */
size_t unmapped_by_script(const UnmappedLog *log, ScriptCount scripts[static SCRIPT_LIMIT]);

/* Adds and returns {"total", "chars", "scripts"} under the key "unmapped". */
cJSON *unmapped_to_json(const UnmappedLog *log, const char *const *stage_names,
                        JsonBuilder *builder, cJSON *parent);
/* Adds and returns one item of "chars". */
cJSON *unmapped_entry_to_json(const UnmappedEntry *entry, const char *const *stage_names,
                              JsonBuilder *builder, cJSON *list);
/* Reads back what unmapped_to_json wrote. */
bool unmapped_from_json(const cJSON *object, const char *const *stage_names, UnmappedLog *log,
                        const char *file, Error *error);
/* Appends a line for each of the commonest characters, for a message. */
void unmapped_describe(const UnmappedLog *log, Buffer *out);

void unmapped_free(UnmappedLog *log);

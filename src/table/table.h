/* A table of mapping rules, parsed and compiled. docs/tables.md describes the file. A table never
   changes once loaded, so threads may share it. */
#pragma once

#include "table/class.h"
#include "table/lines.h"
#include "text/characters.h"
#include "text/spellout.h"

enum { MOST_PASSES = 16, MOST_READINGS = 16, MOST_CANDIDATES = 4, LONGEST_PATTERN = 64 };
/* For a rule whose readings have counts, as `learn --pairs` writes them. All may be candidates. */
enum { MOST_COUNTED_READINGS = 120 };

typedef enum { ITEM_CHARACTER, ITEM_CLASS, ITEM_NOT_CLASS, ITEM_EDGE, ITEM_SPACE } ItemKind;

typedef struct {
    ItemKind kind;
    uint32_t value; /* the character, or the class's number */
} Item;

/* A reading is a pattern of characters only, among which a space is a separator. */
typedef struct {
    const Item *items;
    size_t count;
} Pattern;

typedef enum { ACTION_REWRITE, ACTION_KEEP, ACTION_DELETE, ACTION_SEPARATE } Action;

typedef struct {
    Pattern match; /* empty for an insertion */
    Pattern left, right;
    bool left_sees_output;
    bool spans_words; /* its match holds a {space} */
    Action action;
    /* A rewrite's results. The first is the default, and a model may choose among the first
       `candidate_count`; the others are only legal. */
    const Pattern *readings;
    size_t reading_count, candidate_count;
    size_t pass;
    size_t layer;  /* a file's rules have a higher one than those of the files that it includes */
    size_t number; /* its place in the table's `rules` */
    const LoadedFile *source;
    size_t line;
    Span text;
} Rule;

typedef struct {
    const Rule *items;
    size_t count;
} Rules;

/* What `direct` holds when it is not a rule's number. */
#define NO_RULE UINT32_MAX
#define SEARCH_RULES (UINT32_MAX - 1)

enum { FILTERED_INSERTIONS = 32 };

typedef struct {
    uint32_t always; /* the rules that this side's character does not rule out so simply */
    uint32_t by_character[DIRECT_LIMIT];
} InsertionFilter;

typedef struct {
    Span name;
    /* By how the match starts, each best first; `by_character` is sorted by that character. */
    Rules insertions, by_character, by_class, by_space;
    uint32_t *direct; /* the rule for each character below DIRECT_LIMIT */
    /* Which of the first FILTERED_INSERTIONS can fire, a bit for each: by the character before
       the gap, and by the one after it. NULL in a pass with no insertions. */
    InsertionFilter *before_gap, *after_gap;
} Pass;

/* How much of a word's surroundings the rules look at. */
typedef enum { REACH_WORD, REACH_SPACES, REACH_SEGMENT } Reach;

/* What becomes of an unmapped character. */
typedef struct {
    bool stated;
    uint32_t replacement; /* 0 keeps it */
} UnmappedPolicy;

typedef struct {
    Span input;
    const Span *readings; /* the result, and then other readings that must be legal */
    size_t reading_count;
    size_t line;
} Example;

typedef struct {
    const LoadedFile *source;
    Heading heading;
    ARRAY(Rule) rules;
    ARRAY(Class) classes;
    ARRAY(Span) class_lines, number_lines;
    Pass passes[MOST_PASSES];
    size_t pass_count;
    ARRAY(Example) examples; /* its own, not those of included tables */
    UnmappedPolicy unmapped;
    Reach reach;
    bool has_readings, has_candidates; /* some rule has several */
    bool has_counts;                   /* some reading has one, so a pair model can weigh them */
    bool is_shipped;                   /* or a copy of one */
    bool has_own_rules;                /* see table/contradictions.h */
    bool opens_composed;               /* see table/composed.h */
    Spellout spellout;                 /* writes numbers in words */
    size_t numbers_pass;               /* the pass that it comes before */
    Arena arena;
} Table;

/* For the first three kinds of item. */
static inline bool item_has(const Table *table, Item item, uint32_t value) {
    if (item.kind == ITEM_CHARACTER) {
        return value == item.value;
    }
    return class_has(&table->classes.items[item.value], value) == (item.kind == ITEM_CLASS);
}

/* Reads `source` and what it includes. The loader must outlive the table. NULL on failure. */
Table *table_load(Loader *loader, const LoadedFile *source, Error *error);
void table_free(Table *table);

/* Orders the rules and builds the lookups; the last part of table_load. */
bool table_compile(Table *table, Error *error);

/* Negative if `a` is tried before `b` where both match. */
int rule_precedence(const Rule *a, const Rule *b);

/* A place in the result where a rule with several readings put its first. */
typedef struct {
    const Rule *rule;
    size_t start;
    Character from; /* what the readings are made from */
} Choice;

/* Passes can multiply one another's results without end, so runs are given a limit. */
enum { LARGEST_GROWTH = 1000 };

static inline size_t growth_limit(size_t input_size) {
    return size_min(input_size + 1, SIZE_MAX / LARGEST_GROWTH) * LARGEST_GROWTH;
}

/* The result of table_apply, and its working memory. Zero is ready. */
typedef struct {
    Characters text, spare;
    ARRAY(Choice) choices;
    size_t limit;   /* on the length of a result; 0 for none */
    bool overgrown; /* a pass stopped at that limit */
    size_t wording; /* which of the table's ways to say a number is used */
    bool any_missed;
    bool all_choices; /* the last pass lists a choice even where a rule has one reading */
    bool any_opened;  /* a composed letter was taken apart, so the result may not be in NFC */
    bool tracing;
    bool skips_insertions;
    ARRAY(const Rule *) firings; /* filled when `tracing` */
} TableRun;

/* Runs every pass. What the last pass has no rule for comes out as missed. `text` must not be the
   run's own. False when memory runs out or the result is overgrown. */
bool table_apply(const Table *table, CharacterSpan text, TableRun *run);
void table_run_free(TableRun *run);

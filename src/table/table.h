/* A table of mapping rules, parsed and compiled. docs/reference/tables.md describes the file. A
   table never changes once loaded, so threads may share it. */
#pragma once

#include "base/dictionary.h"
#include "table/lines.h"
#include "text/characters.h"

enum { MOST_PASSES = 16, MOST_CLASSES = 256, LONGEST_PATTERN = 64 };
enum { MOST_READINGS = 16, MOST_CANDIDATES = 4 };
/* For a rule whose readings have counts, as `learn --pairs` writes them. All may be candidates. */
enum { MOST_COUNTED_READINGS = 120 };
/* Characters below this, which take in the Latin, Cyrillic and Arabic blocks, are looked up
   directly. */
enum { DIRECT_LIMIT = 0x800 };

typedef struct {
    uint32_t first, last;
} Range;

/* A set of characters: ranges, Unicode categories, a script, and other classes. Zero is empty. */
typedef struct {
    Span name;
    ARRAY(Range) ranges;
    uint32_t categories; /* ICU's mask of general categories */
    bool has_script;
    int script;
    uint8_t parts[MOST_CLASSES]; /* the numbers of the table's classes that it takes in */
    size_t part_count;
    bool is_matched, is_matched_negated; /* some rule's match has {name}, or {!name} */
    uint64_t direct[DIRECT_LIMIT / 64];  /* a bit for each character */
} Class;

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

typedef enum { ACTION_REWRITE, ACTION_KEEP, ACTION_DELETE, ACTION_SEPARATE, ACTION_COUNT } Action;

/* The keyword of each in a file. That of a rewrite is empty. */
extern const char *const ACTION_KEYWORDS[ACTION_COUNT];

typedef struct Rule {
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
    const struct Rule *next; /* at the same node of the table's trie */
} Rule;

typedef struct {
    const Rule *rules; /* the best, or NULL; `next` leads to the others */
    uint64_t children; /* bit c modulo 64 for each child's character c, to spare failing lookups */
} TrieNode;

enum { FILTER_BITS = 32 };

/* A pass finds its rules in a trie. A rule hangs at the node for its prefix, which is the
   characters and spaces that its match, and then its right context, start with. Insertions have no
   prefix and a node of their own. */
typedef struct {
    Span name;
    uint32_t root, insertion_root; /* nodes */
    /* For each character below DIRECT_LIMIT, the number of the rule that takes it wherever it
       stands, or one of the next two. This spares most characters the trie. */
    uint32_t *direct;
    const Rule *insertions; /* the best first */
    size_t insertion_count;
    /* For each such character, the insertions that may fire after it and before it. Insertion n has
       bit n modulo FILTER_BITS. Both are NULL in a pass that has none. */
    uint32_t *inserts_after, *inserts_before;
} Pass;

#define NO_RULE UINT32_MAX
#define SEARCH_RULES (UINT32_MAX - 1)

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
    ARRAY(Rule) rules; /* by pass, then by how the match starts, and then the best first */
    KeyIndex trie;     /* numbers each node by its parent and its character */
    ARRAY(TrieNode) nodes;
    /* Each character that a match names, after 0 and after the character before it there. */
    KeyIndex named;
    bool names_directly[DIRECT_LIMIT]; /* the same, for a low character by itself */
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
    bool has_own_rules;                /* see is_own_rule */
    bool opens_composed;               /* see decompose_letters */
    Spellout spellout;                 /* writes numbers in words */
    size_t numbers_pass;               /* the pass that it comes before */
    Arena arena;
} Table;

/* Reads `source` and what it includes. The loader must outlive the table. NULL on failure. */
Table *table_load(Loader *loader, const LoadedFile *source, Error *error);
void table_free(Table *table);

/* A user's rule is refused where it would not do what it says. One that is shipped, or stored with
   a frozen reference, is not held to this, so that it gives what it gave. */
static inline bool is_own_rule(const Rule *rule) {
    return rule->source->on_disk;
}

static inline bool has_context(const Rule *rule) {
    return rule->left.count || rule->right.count;
}

/* Negative if `a` is tried before `b` where both match. */
int rule_precedence(const Rule *a, const Rule *b);

/* NOT_FOUND if no prefix goes on so. */
static inline uint32_t table_child(const Table *table, uint32_t node, uint32_t character) {
    bool may_exist = table->nodes.items[node].children >> character % 64 & 1;
    return may_exist ? key_find(&table->trie, key_of_two(node, character)) : NOT_FOUND;
}

/* What `direct` would say of a character of any size. */
bool class_search(const Table *table, const Class *class, uint32_t value);

/* For the first three kinds of item. */
static inline bool item_has(const Table *table, Item item, uint32_t value) {
    if (item.kind == ITEM_CHARACTER) {
        return value == item.value;
    }
    const Class *class = &table->classes.items[item.value];
    bool is_member = value < DIRECT_LIMIT ? class->direct[value / 64] >> (value % 64) & 1
                                          : class_search(table, class, value);
    return is_member == (item.kind == ITEM_CLASS);
}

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
    bool all_choices;    /* the last pass lists a choice even where a rule has one reading */
    bool any_decomposed; /* a composed letter was taken apart, so the result may not be in NFC */
    bool tracing;
    bool skips_insertions;
    ARRAY(const Rule *) firings; /* filled when `tracing` */
} TableRun;

/* Runs every pass. What the last pass has no rule for comes out as missed. `text` must not be the
   run's own. False when memory runs out or the result is overgrown. */
bool table_apply(const Table *table, CharacterSpan text, TableRun *run);
void table_run_free(TableRun *run);

/* A table that has rules for a letter and for a mark means them for the character that NFC composes
   of the two. This replaces `out` with the text in which each such character is decomposed. False
   when memory runs out. */
bool decompose_letters(const Table *table, CharacterSpan text, Characters *out);

/* A composed letter that `keep` keeps whole, although a rule of the user's is for its mark. */
typedef struct {
    uint32_t letter, mark;
    const Rule *keeps, *for_mark;
} KeptMark;

/* Whether the text has one. */
bool find_kept_mark(const Table *table, CharacterSpan text, KeptMark *found);
/* Explains it, and is false. */
bool refuse_kept_mark(const KeptMark *found, Error *error);

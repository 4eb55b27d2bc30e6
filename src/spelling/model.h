/* A spelling model: weights for the letters around a choice, which decide among its readings from
   left to right. docs/tables.md describes the file. All arithmetic is in integers, and a model
   never changes once loaded, so threads may share it. */
#pragma once

#include "spelling/pair_model.h"
#include "spelling/seen.h"
#include "table/table.h"

enum {
    MODEL_FORMAT = 2,
    MOST_CONTEXTS = 128,
    WINDOW_SIDE = 4, /* letters on each side of a choice */
    /* A letter is seen as itself, as its group and as its kind. */
    LEVEL_COUNT = 3,
    /* Weights are hundredths of a natural logarithm of odds. */
    WEIGHT_UNIT = 100,
    LARGEST_WEIGHT = 30000
};

/* A symbol is a letter, a group, a kind or one of these, numbered within a byte. */
enum { SYMBOL_IGNORED, SYMBOL_EDGE, SYMBOL_OTHER, FIRST_FREE_SYMBOL, SYMBOL_LIMIT = 256 };

/* The symbols around a choice at each level, one to a byte, the leftmost in the lowest. A context
   has the same shape, and its bytes are all ones at the places and levels that it looks at. */
typedef struct {
    uint64_t levels[LEVEL_COUNT];
} Window;

static inline uint64_t window_key(const Window *window, const Window *context) {
    return (window->levels[0] & context->levels[0]) | (window->levels[1] & context->levels[1]) |
           (window->levels[2] & context->levels[2]);
}

/* What one pattern of symbols adds to each reading but the site's first. */
typedef struct {
    uint64_t key;
    int16_t weights[MOST_CANDIDATES - 1];
    bool used;
} WeightRow;

/* Every choice among one set of readings. */
typedef struct {
    Span readings[MOST_CANDIDATES]; /* in the order of their bytes */
    size_t reading_count;
    WeightRow *rows; /* open addressing */
    size_t row_count, capacity;
} Site;

typedef struct {
    const LoadedFile *source;
    Heading heading;
    ARRAY(Span) preamble; /* the lines that a model learned from this one repeats */
    uint32_t spellings[SYMBOL_LIMIT];
    uint8_t parents[SYMBOL_LIMIT]; /* a letter's group, and a group's kind */
    uint8_t symbol_levels[SYMBOL_LIMIT];
    size_t symbol_count;
    uint8_t direct[DIRECT_LIMIT]; /* each low character's symbol */
    Window contexts[MOST_CONTEXTS];
    size_t context_count;
    int32_t trust; /* what a rule's first reading starts with */
    ARRAY(Site) sites;
    PairModel pairs; /* a model that was learned from pairs has these, and no sites */
    SeenText seen;
    Arena arena;
} Model;

/* The loader must outlive the model. NULL on failure. */
Model *model_load(Loader *loader, const LoadedFile *source, Error *error);
void model_free(Model *model);

/* Appends the line of a row. */
void model_write_row(const Model *model, const WeightRow *row, size_t reading_count, Buffer *out);

/* A character's symbol. */
uint8_t model_symbol(const Model *model, uint32_t value);
Window model_window(const Model *model, CharacterSpan left, CharacterSpan right);

/* The row with this key, which is not `used` if the site lacks it. The site must have rows. */
static inline WeightRow *site_row(const Site *site, uint64_t key) {
    size_t at = (size_t)((key * 0x9E3779B97F4A7C15U) >> 40);
    WeightRow *row = &site->rows[at & (site->capacity - 1)];
    while (row->used && row->key != key) {
        row = &site->rows[++at & (site->capacity - 1)];
    }
    return row;
}

/* Adds a row or replaces the one with its key. False when memory runs out. */
bool site_put(Site *site, WeightRow row);

/* Scores each of a site's readings. `first` is the one that the rule lists first. */
void model_score(const Model *model, const Site *site, const Window *window, size_t first,
                 int32_t scores[MOST_CANDIDATES]);

/* How a rule's candidates line up with a site's readings. */
typedef struct {
    size_t site;                     /* NO_SITE if the model has none for the rule */
    uint8_t places[MOST_CANDIDATES]; /* each candidate's place among the site's readings */
} Binding;

#define NO_SITE SIZE_MAX

/* A binding for each of the table's rules, which the caller frees. With `add_sites`, the model
   gains those that it lacks. NULL when memory runs out. */
Binding *model_bind(Model *model, const Table *table, bool add_sites);

/* Replaces `out` with a table's result in which the model made each choice. False when memory
   runs out. */
bool model_choose(const Model *model, const Binding *bindings, const TableRun *run,
                  Characters *out);

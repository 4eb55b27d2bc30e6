/* A context model chooses a text's readings from left to right. It has a linear classifier for each
   set of readings, whose features are patterns of the letters around the choice. All arithmetic is
   in integers. Choosing a word's vowels together was measured to be no better. */
#pragma once

#include "base/buffer.h"
#include "base/dictionary.h"
#include "table/lines.h"
#include "table/table.h"

enum {
    MOST_CONTEXTS = 128,
    WINDOW_SIDE = 4,   /* letters on each side of a choice */
    WEIGHT_UNIT = 100, /* weights are hundredths of a natural logarithm of odds */
    LARGEST_WEIGHT = 30000
};

/* A letter is seen at three levels: as itself, as its group, and as its group's kind. */
enum { LEVEL_LETTER, LEVEL_GROUP, LEVEL_KIND, LEVEL_COUNT };

/* A symbol is a letter, a group, a kind or one of these three, numbered within a byte. */
enum { SYMBOL_IGNORED, SYMBOL_EDGE, SYMBOL_OTHER, FIRST_FREE_SYMBOL, SYMBOL_LIMIT = 256 };

/* The symbols around a choice at each level, one to a byte, the leftmost in the lowest. A context
   has the same shape, and its bytes are all ones at the places and levels that it looks at. */
typedef struct {
    uint64_t levels[LEVEL_COUNT];
} Window;

/* The feature that a context finds in a window. */
static inline uint64_t window_feature(const Window *window, const Window *context) {
    return (window->levels[0] & context->levels[0]) | (window->levels[1] & context->levels[1]) |
           (window->levels[2] & context->levels[2]);
}

/* What a feature adds to the score of each reading. The first reading's is always 0. */
typedef struct {
    int16_t of[MOST_CANDIDATES];
} FeatureWeights;

typedef struct {
    Span readings[MOST_CANDIDATES]; /* in the order of their bytes */
    size_t reading_count;
    KeyIndex features;
    ARRAY(FeatureWeights) weights; /* by the feature's number */
} Classifier;

typedef struct {
    KeyIndex symbols;              /* by the character that stands for each in the file */
    uint8_t parents[SYMBOL_LIMIT]; /* a letter's group, and a group's kind */
    uint8_t symbol_levels[SYMBOL_LIMIT];
    Window contexts[MOST_CONTEXTS];
    size_t context_count;
    int16_t trust; /* the score that a rule's first reading starts with */
    ARRAY(Classifier) classifiers;
    Arena arena;
} ContextModel;

/* The file, in file.c. */

/* Starts a zeroed model. False when memory runs out. */
bool context_start(ContextModel *model);
void context_free(ContextModel *model);

/* Whether the line is one that context_read_line takes. */
bool lines_at_context(const KeywordLines *lines);
bool context_read_line(ContextModel *model, KeywordLines *lines);
/* Appends what follows the description of a model that was read from `source`, with the weights
   that it has now. */
void context_write(const ContextModel *model, const LoadedFile *source, Buffer *out);

/* Choosing, in choose.c. */

/* The weights of a feature, which are added as zeros if need be. NULL when memory runs out. */
FeatureWeights *classifier_weights(Classifier *classifier, uint64_t feature);

/* How a rule's candidates line up with a classifier's readings. */
typedef struct {
    uint32_t classifier;             /* NOT_FOUND if the model has none for the rule */
    uint8_t places[MOST_CANDIDATES]; /* each candidate's place among its readings */
} Binding;

/* A binding for each of the table's rules, which the caller frees. With `add_missing`, the model
   gains the classifiers that it lacks. NULL when memory runs out. */
Binding *context_bind(ContextModel *model, const Table *table, bool add_missing);

/* The window of one of a run's choices, where `chosen` is the text before it. */
Window context_window(const ContextModel *model, const Characters *chosen, const TableRun *run,
                      const Choice *choice);
/* Scores each reading of a rule's classifier, in the classifier's order. */
void context_score(const ContextModel *model, const Binding *binding, const Window *window,
                   int32_t scores[MOST_CANDIDATES]);

/* Replaces `out` with a table's result in which the model made each choice. False when memory
   runs out. */
bool context_choose(const ContextModel *model, const Binding *bindings, const TableRun *run,
                    Characters *out);

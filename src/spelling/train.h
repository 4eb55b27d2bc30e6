/* Fitting a spelling model's weights to examples, and writing the result. */
#pragma once

#include "spelling/model.h"

/* One choice in a word whose spelling is known. Readings are numbered as in the site. */
typedef struct {
    Window window;
    size_t site;
    uint8_t first; /* the rule's first reading */
    uint8_t right;
    double weight;
} Observation;

typedef ARRAY(Observation) Observations;

/* Adds what a word shows. `taken` has the right reading of each of the run's choices, and `count`
   is how often the word occurs. False when memory runs out. */
bool observe_word(const Model *model, const Binding *bindings, const TableRun *run,
                  const uint8_t *taken, size_t count, Characters *scratch,
                  Observations *observations);

/* Moves the model's weights to fit the observations, as little as will do. The result is the same
   on every processor. False when memory runs out. */
bool model_train(Model *model, const Observations *observations);

/* Appends what follows a model's description, as far as its last weight. */
void model_write(const Model *model, Buffer *out);

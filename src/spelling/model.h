/* A spelling model decides among the readings that a table offers. There are two kinds, and each is
   the better one somewhere: a context model can be learned from the reference's script alone, and a
   pair model handles writing that leaves much unsaid. A model never changes once it is loaded, so
   threads may share it. */
#pragma once

#include "spelling/context/context_model.h"
#include "spelling/pairs/pair_model.h"
#include "spelling/seen.h"

enum { MODEL_FORMAT = 2 };

typedef enum { MODEL_CONTEXT, MODEL_PAIRS } ModelKind;

typedef struct {
    const LoadedFile *source;
    Heading heading;
    SeenText seen;
    ModelKind kind;
    union {
        ContextModel context;
        PairModel pairs;
    };
} Model;

/* The loader must outlive the model. NULL on failure. */
Model *model_load(Loader *loader, const LoadedFile *source, Error *error);
void model_free(Model *model);

/* A results folder: the reports of a scoring, and what an outsider needs to score it again. */
#pragma once

#include "reference/checksums.h"
#include "results/reports.h"

typedef struct {
    const char *folder;
    const cJSON *options; /* those that `verify` needs */
    const char *command;  /* for people */
} ResultsPlace;

/* Writes the folder's files as outputs that are not yet committed. results/replace.h says what
   they may replace. */
bool results_write(Results *results, ResultsPlace place, Outputs *outputs, Error *error);

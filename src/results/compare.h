/* Setting two results folders side by side. */
#pragma once

#include "results/stored.h"
#include "score/changes.h"

/* Zero is empty. */
typedef struct {
    Changes changes; /* borrows from the rest */
    StoredResults folders[2];
    Summary summaries[2];
    StoredRows rows[2];
} ComparedFolders;

/* Checks the hashes of what it reads. The caller frees `compared`, also after a failure. */
bool compare_folders(const char *before, const char *after, ComparedFolders *compared,
                     Error *error);
void compared_folders_free(ComparedFolders *compared);

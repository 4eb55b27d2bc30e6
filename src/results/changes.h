/* What changed between two results folders. */
#ifndef ORTHOFOLD_REPORT_CHANGES_H
#define ORTHOFOLD_REPORT_CHANGES_H

#include "report/text/document.h"
#include "results/stored.h"

/* `folders` is the earlier one and then the later. */
bool find_changes(const StoredResults folders[2], JsonBuilder *json, cJSON *result, Error *error);

void describe_changes(const cJSON *result, Document *document);

#endif

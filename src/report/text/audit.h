/* An audit's result, for people and as a table to review. */
#ifndef ORTHOFOLD_REPORT_AUDIT_TEXT_H
#define ORTHOFOLD_REPORT_AUDIT_TEXT_H

#include "base/json.h"
#include "report/text/document.h"

void describe_audit(const cJSON *result, Document *document);

/* Appends a suggestion's grounds: "the reference has it there 12 of 13 times". */
void add_evidence(const cJSON *suggestion, Buffer *out);

/* Appends the rules of a fallback table for one side. Returns how many characters it names. */
size_t add_suggested_rules(const cJSON *result, bool for_reference, Buffer *out);

#endif

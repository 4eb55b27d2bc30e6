/* Audits, for people. */
#pragma once

#include "report/text/document.h"
#include "score/audits.h"

void describe_audits(const Audits *audits, const char *profile_id, Document *document);

/* Appends a suggestion's grounds: "as in the reference 12 of 13 times". */
void add_grounds(const Suggestion *suggestion, Buffer *out);

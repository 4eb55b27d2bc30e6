/* `audit --suggest`: a profile and its tables, written for the user to review. */
#pragma once

#include "api/call.h"
#include "score/audits.h"

/* Adds "suggested" to the call's result, and a section to the document. */
bool write_suggestions(Call *call, const Audits *audits, Document *document);

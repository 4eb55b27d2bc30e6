/* The parts of commands that more than one file needs. */
#pragma once

#include "api/input.h"
#include "score/audits.h"

/* score.c: the work of `score`, which a kept scorer does too. It scores the call's arguments, and
   gives every output that is asked for. The caller frees the scoring, also after a failure. */
bool score_and_report(Call *call, Scoring *scoring);

/* audit_suggest.c: writes a profile and its tables for the user to review. Adds "suggested" to the
   call's result, and a section to the document. */
bool write_suggestions(Call *call, const Audits *audits, Document *document);

/* learn_pairs.c: `learn` with --pairs. `name` is the new profile's. */
bool check_pairs_usage(Call *call);
bool learn_from_pairs(Call *call, Span name);

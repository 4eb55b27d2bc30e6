/* Finding markup that stands in brackets, and goes with all that is between them. */
#pragma once

#include "table/conventions.h"

/* How far, in bytes, the sign that closes a comment or a language tag is looked for. */
enum { LONGEST_COMMENT = 4096 };

/* Where the tag, note, comment or pause that opens at `at` ends, or 0 if the rule finds none. */
size_t bracketed_end(const Conventions *conventions, const MarkRule *rule, Span text, size_t at);

/* What NIST's trn, STM and CTM formats share. */
#pragma once

#include "read/source.h"

/* The next line that is neither blank nor a comment, trimmed. */
bool next_nist_line(Lines *lines, Span *line);

/* Whether there are such lines and the first hundreds of them all fit. */
bool nist_lines_fit(const Source *source, bool (*fits)(Span line));

/* In trn, a comment may look just like a segment whose first word is starred out. */
void doubt_starred_segments(const Source *source);

/* Files that are in no format that orthofold reads, and are no prose either. */
#pragma once

#include "read/source.h"

/* Each refuses such a file, and names its format where that is evident. */

/* Looks at the first bytes, before they are decoded. */
bool check_not_binary(Source *source, Span bytes);

/* Looks for another program's signature, or for markup round the whole text. */
bool check_not_markup(Source *source);

/* Looks for what most lines start with, such as times or cells. */
bool check_prose(Source *source);

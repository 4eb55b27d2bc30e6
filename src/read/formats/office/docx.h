/* A Word document as text. */
#pragma once

#include "read/source.h"

/* Points the source's text at the document's paragraphs, one to a line, for another format's
   reader. */
bool docx_take_paragraphs(Source *source);

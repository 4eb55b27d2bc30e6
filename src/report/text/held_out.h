/* How far to trust a learned profile, in plain words. */
#ifndef ORTHOFOLD_REPORT_TEXT_HELD_OUT_H
#define ORTHOFOLD_REPORT_TEXT_HELD_OUT_H

#include "report/text/notes.h"

/* Appends nothing when there are no figures. */
void add_held_out(const HeldOut *figures, Buffer *out);
SummaryNote note_held_out;

#endif

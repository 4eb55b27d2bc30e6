/* How far to trust a learned profile, in plain words. */
#pragma once

#include "report/text/notes.h"

/* Appends nothing when there are no figures. */
void add_held_out(const HeldOut *figures, Buffer *out);
SummaryNote note_held_out;

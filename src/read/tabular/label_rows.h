/* The rows of Audacity's labels and of Praat's tables that hold no speech. */
#pragma once

#include "read/tabular/grid.h"

/* Whether a row's first two cells are a label's times, or the frequencies that may follow it. */
bool starts_audacity_row(Span first, Span second);

/* In a grid of such rows, removes the frequencies and gives an empty label its cell. */
bool tidy_audacity_labels(Grid *grid);

/* In a grid with the header of Praat's table, removes the empty intervals, which it writes "?". */
bool drop_praat_silence(Grid *grid);

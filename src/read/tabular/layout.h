/* Which column of a grid holds what. */
#pragma once

#include "read/tabular/grid.h"

enum { MAX_ID_COLUMNS = 8 };

/* Among `ids`: the name of the file, which is no column of it. */
#define FILE_NAME_COLUMN (NO_COLUMN - 1)

/* NO_COLUMN for what the grid lacks. */
typedef struct {
    size_t text;
    size_t ids[MAX_ID_COLUMNS], id_count;
    size_t speaker, recording, channel, audio;
    size_t start, end, duration;
    bool ends_at_next; /* each row lasts until the next starts */
    bool offset_in_id; /* NeMo: the id is the audio file and `start` */
} ColumnLayout;

/* Follows the options, then the usual names. Stops and lists the candidates where in doubt. */
bool layout_choose(Grid *grid, ColumnLayout *layout);

/* Follows a refusal. Offers each column that could hold what the option names, but for `except`. */
bool offer_columns(Grid *grid, const char *option, size_t except);

bool layout_is_id(const ColumnLayout *layout, size_t column);

/* Fills the corpus's starts, ends and durations. */
bool layout_read_times(Grid *grid, const ColumnLayout *layout);

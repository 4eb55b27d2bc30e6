/* Names for unfinished files, which say whose they are, so that a later run can remove
   what a killed one left. Nothing here allocates. */
#ifndef ORTHOFOLD_BASE_TEMPORARY_H
#define ORTHOFOLD_BASE_TEMPORARY_H

#include "base/span.h"

enum { PATH_ROOM = 4096 };

typedef struct {
    char text[96];
} TemporaryName;

/* A hidden name that no other process uses. `number` and `attempt` tell this one's names apart. */
TemporaryName temporary_name(size_t number, unsigned attempt);

bool is_temporary_name(const char *name);

/* Removes from `folder` (empty for the current one) this user's temporary files whose
   process has ended. Those of other machines go after a day. */
void temporary_sweep(Span folder);

#endif

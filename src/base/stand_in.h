/* Changing many files of a folder in what others see as one step. A copy made of hard links takes
   the folder's name while the folder itself is changed out of sight; then the two trade places
   again. So the name always leads to all of the old files or all of the new ones, even after a
   kill, and the folder keeps its identity, its permissions and the user's own files. */
#ifndef ORTHOFOLD_BASE_STAND_IN_H
#define ORTHOFOLD_BASE_STAND_IN_H

#include "base/temporary.h"

typedef struct {
    char place[PATH_ROOM]; /* the folder's path */
    char aside[PATH_ROOM]; /* where the one that is out of sight lies */
    int parent;            /* locked, so that two runs take turns */
    int copy;              /* locked, so that no run takes it for the folder */
    int folder;            /* the folder itself, for renameat */
} StandIn;

/* False, with nothing changed, where it cannot be done: the system cannot exchange two names, the
   parent cannot be written, or the folder is large or holds symbolic links or others' files. */
bool stand_in_begin(StandIn *stand_in, Span folder);

/* Brings the folder back if it was `changed` completely. Otherwise, or if that fails, the copy
   stays for good and the result is false, with the reason in errno. */
bool stand_in_end(StandIn *stand_in, bool changed);

#endif

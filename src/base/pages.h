/* Making large blocks of memory quicker to fill. */
#ifndef ORTHOFOLD_BASE_PAGES_H
#define ORTHOFOLD_BASE_PAGES_H

#include <stddef.h>

/* Says that all of a block is about to be written. Where the system can, it then maps the block
   in one step and with large pages, which costs far less than a fault for every page. */
void prepare_pages(void *block, size_t size);

#endif

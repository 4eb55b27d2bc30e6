/* The entry point that libFuzzer calls. */
#ifndef ORTHOFOLD_TOOLS_FUZZ_H
#define ORTHOFOLD_TOOLS_FUZZ_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif

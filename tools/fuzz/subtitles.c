/* Fuzzes SRT and WebVTT. */
#include "reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_reading("a.srt", (ReadOptions){0}, data, size);
    return 0;
}

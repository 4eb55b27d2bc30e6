/* Fuzzes JSON records and recognisers' results. */
#include "reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_reading("a.json", (ReadOptions){0}, data, size);
    fuzz_reading("a.jsonl", (ReadOptions){.side = SIDE_HYPOTHESIS, .duplicates = "first"}, data,
                 size);
    return 0;
}

/* Fuzzes Praat's TextGrid. */
#include "reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_reading("a.TextGrid", with_all_tiers(), data, size);
    fuzz_reading("a.TextGrid", (ReadOptions){0}, data, size);
    fuzz_reading("a.TextGrid", (ReadOptions){.id_column = "id*"}, data, size);
    return 0;
}

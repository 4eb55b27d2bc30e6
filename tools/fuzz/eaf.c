/* Fuzzes ELAN's files. */
#include "reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_reading("a.eaf", with_all_tiers(), data, size);
    fuzz_reading("a.eaf", (ReadOptions){0}, data, size);
    fuzz_reading("a.eaf", (ReadOptions){.id_column = "id*"}, data, size);
    return 0;
}

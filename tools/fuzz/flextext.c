/* Fuzzes FLEx's texts. */
#include "reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_reading("a.flextext", with_all_tiers(), data, size);
    fuzz_reading("a.flextext", (ReadOptions){0}, data, size);
    fuzz_reading("a.flextext", (ReadOptions){.id_column = "segnum"}, data, size);
    return 0;
}

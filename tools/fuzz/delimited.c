/* Fuzzes TSV, CSV and tables of tiers. */
#include "reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_reading("a.tsv", (ReadOptions){.duplicates = "last"}, data, size);
    fuzz_reading("a.csv", with_all_tiers(), data, size);
    fuzz_reading("a.tsv",
                 (ReadOptions){.id_column = "1,file", .text_column = "2", .inspecting = true}, data,
                 size);
    return 0;
}

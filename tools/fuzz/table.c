/* Fuzzes the table parser, and runs each table that it accepts. */
#include "convert.h"
#include "fuzz.h"

static const char PROFILE[] =
    "{\"format\": 1, \"name\": \"p\", \"version\": 1, \"fallback\": {\"reference\": \"input\"},"
    " \"reference\": [{\"table\": \"base\"}, \"matching-form\", {\"table\": \"input\"}],"
    " \"stages\": [{\"name\": \"s\", \"steps\": [{\"table\": \"input\"}, \"reference\"]}]}";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ProfileFile files[] = {{"profile.json", span_of(PROFILE)},
                           {"input.table", {(const char *)data, size}},
                           base_table()};
    use_profile(files, COUNT_OF(files));
    return 0;
}

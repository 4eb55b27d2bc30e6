/* Fuzzes the parser of spelling models, and chooses with each model that it accepts. */
#include "convert.h"
#include "fuzz.h"

static const char PROFILE[] =
    "{\"format\": 1, \"name\": \"p\", \"version\": 1, \"reference\": [], \"model\": \"input\","
    " \"stages\": [{\"name\": \"s\", \"steps\": [{\"table\": \"base\"}]}]}";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ProfileFile files[] = {{"profile.json", span_of(PROFILE)},
                           {"input.model", {(const char *)data, size}},
                           base_table()};
    use_profile(files, COUNT_OF(files));
    return 0;
}

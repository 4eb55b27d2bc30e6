/* Fuzzes the profile parser, and runs each profile that it accepts. */
#include "convert.h"
#include "fuzz.h"

static const char BASE[] =
    "{\"format\": 1, \"name\": \"base\", \"version\": 1, \"reference\": [\"lower\"],"
    " \"stages\": [{\"name\": \"s\", \"steps\": [{\"table\": \"base\"}]}]}";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ProfileFile files[] = {{"profile.json", {(const char *)data, size}},
                           {"base.json", span_of(BASE)},
                           {"base.model", span_of("format 1\nname m\nversion 1\nend\n")},
                           base_table()};
    use_profile(files, COUNT_OF(files));
    return 0;
}

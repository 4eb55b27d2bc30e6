/* Fuzzes the parser of models that were learned from pairs, and decodes with each that it accepts.
 */
#include "convert.h"
#include "fuzz.h"

static const char PROFILE[] =
    "{\"format\": 1, \"name\": \"p\", \"version\": 1, \"reference\": [], \"model\": \"input\","
    " \"joins_words\": true, \"stages\": [{\"name\": \"s\", \"steps\": [{\"table\": \"base\"}]}]}";
static const char LETTERS[] = "format 1\nname base\nversion 1\nseparator ,\n"
                              "a -> x {3} | {nothing} {1} | y {space} z\nb -> y {2} | x\nc -> z\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ProfileFile files[] = {{"profile.json", span_of(PROFILE)},
                           {"input.model", {(const char *)data, size}},
                           {"base.table", span_of(LETTERS)}};
    use_profile(files, COUNT_OF(files));
    return 0;
}

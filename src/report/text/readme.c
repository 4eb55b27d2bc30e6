/* README.txt of a results folder. Its fixed text is in assets/. */
#include "base/embedded.h"
#include "results/write.h"

#include <unicode/uvernum.h>

static void add_exclusions(const cJSON *summary, Buffer *out) {
    static const char *const REASONS[][2] = {{"where", "by --where"},
                                             {"ids", "by --ids"},
                                             {"duration", "as too short"},
                                             {"ignored", "as marked to be ignored"}};
    const cJSON *reference = json_get(summary, "reference");
    buffer_format(out, "EXCLUSIONS\n\nReference segments left out: %llu\n",
                  (unsigned long long)json_count(reference, "excluded"));
    for (size_t i = 0; i < COUNT_OF(REASONS); i++) {
        uint64_t count = json_count(json_get(reference, "excluded_by"), REASONS[i][0]);
        if (count) {
            buffer_format(out, "  %llu %s\n", (unsigned long long)count, REASONS[i][1]);
        }
    }
    JSON_EACH(system, json_get(summary, "systems")) {
        buffer_format(out, "%s: %llu missing and scored as empty, %llu extra and %llu excluded\n",
                      json_text(system, "name"),
                      (unsigned long long)json_count(system, "missing_segments"),
                      (unsigned long long)json_count(system, "extra_segments"),
                      (unsigned long long)json_count(system, "excluded"));
    }
    buffer_add_byte(out, '\n');
}

void add_readme_facts(const cJSON *summary, Buffer *out) {
    const cJSON *intervals = json_get(summary, "intervals");
    buffer_format(out, "\nSignature:  %s\n", json_text(summary, "signature"));
    if (cJSON_IsObject(intervals)) {
        buffer_format(out, "Seed:       %llu\nResamples:  %llu\n\n",
                      (unsigned long long)json_count(intervals, "seed"),
                      (unsigned long long)json_count(intervals, "resamples"));
    } else {
        buffer_add_text(out, "Seed:       none, as nothing was resampled\n\n");
    }
    add_exclusions(summary, out);
}

bool results_write_readme(const Results *results, ResultsPlace place, Stream *stream,
                          Error *error) {
    Buffer *out = &stream->buffer;
    buffer_format(out,
                  "Speech recognition scores by orthofold %s, built with ICU " U_ICU_VERSION
                  "\n\nCommand:    %s",
                  json_text(results->summary, "version"), place.command);
    add_readme_facts(results->summary, out);
    buffer_add(out, embedded_find(results->with_text ? "src/report/assets/readme-files.txt"
                                                     : "src/report/assets/readme-no-text.txt"));
    buffer_add_byte(out, '\n');
    buffer_add(out, embedded_find("src/report/assets/readme-columns.txt"));
    return stream_step(stream, error);
}

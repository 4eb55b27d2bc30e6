/* README.txt of a results folder. Its fixed text is in assets/. */
#include "base/embedded.h"
#include "report/results.h"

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

bool results_write_readme(const Results *results, ResultsPlace place, Stream *stream,
                          Error *error) {
    const ScoreSettings *settings = &results->scoring->settings;
    Buffer *out = &stream->buffer;
    buffer_format(out,
                  "Speech recognition scores by orthofold %s, built with ICU " U_ICU_VERSION "\n\n"
                  "Command:    %s\nSignature:  %s\nSeed:       %llu\nResamples:  %zu\n\n",
                  json_text(results->summary, "version"), place.command,
                  json_text(results->summary, "signature"), (unsigned long long)settings->seed,
                  settings->resamples);
    add_exclusions(results->summary, out);
    buffer_add(out, embedded_find(results->with_text ? "src/report/assets/readme-files.txt"
                                                     : "src/report/assets/readme-no-text.txt"));
    buffer_add_byte(out, '\n');
    buffer_add(out, embedded_find("src/report/assets/readme-columns.txt"));
    return stream_step(stream, error);
}

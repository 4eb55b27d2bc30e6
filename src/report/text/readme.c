/* The facts of a run, before the fixed text that is in assets/. */
#include "report/text/readme.h"

#include "base/embedded.h"
#include "report/text/coverage.h"

#include <unicode/uvernum.h>

static void add_exclusions(const Summary *summary, Buffer *out) {
    const ReferenceSummary *reference = &summary->reference;
    buffer_format(out, "EXCLUSIONS\n\nReference segments left out: %llu\n",
                  (unsigned long long)reference->excluded);
    for (size_t reason = KEPT + 1; reason < COUNT_OF(LEFT_OUT_REASONS); reason++) {
        if (reference->excluded_by[reason]) {
            buffer_format(out, "  %llu %s\n", (unsigned long long)reference->excluded_by[reason],
                          LEFT_OUT_REASONS[reason]);
        }
    }
    if (reference->transcript.dropped_rows) {
        buffer_format(out, "Reference rows dropped for a repeated id: %s\n",
                      as_count(reference->transcript.dropped_rows).text);
    }
    for (size_t i = 0; i < summary->system_count; i++) {
        const SystemSummary *system = &summary->systems[i];
        buffer_format(out, "%s: %zu missing and scored as empty, %zu extra and %llu excluded\n",
                      system->name, system->missing.count, system->extra.count,
                      (unsigned long long)system->excluded);
    }
    buffer_add_byte(out, '\n');
}

static void add_warnings(const Summary *summary, Buffer *out) {
    buffer_add_text(out, summary->warning_count ? "WARNINGS\n\n" : "");
    for (size_t i = 0; i < summary->warning_count; i++) {
        buffer_format(out, "- %s\n%s", summary->warnings[i],
                      i + 1 == summary->warning_count ? "\n" : "");
    }
}

void add_readme(const Summary *summary, const char *command, Buffer *out) {
    buffer_format(out,
                  "Speech recognition scores by orthofold %s, built with ICU " U_ICU_VERSION
                  "\n\nCommand:    %s\nSignature:  %s\n",
                  summary->version, command, summary->signature);
    if (summary->intervals.resamples) {
        buffer_format(out, "Seed:       %llu\nResamples:  %llu\n\n",
                      (unsigned long long)summary->intervals.seed,
                      (unsigned long long)summary->intervals.resamples);
    } else {
        buffer_add_text(out, "Seed:       none, as nothing was resampled\n\n");
    }
    add_warnings(summary, out);
    add_exclusions(summary, out);
    buffer_add(out, embedded_find(summary->with_text ? "src/report/assets/readme-files.txt"
                                                     : "src/report/assets/readme-no-text.txt"));
    buffer_add_byte(out, '\n');
    buffer_add(out, embedded_find("src/report/assets/readme-columns.txt"));
}

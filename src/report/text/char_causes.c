/* A sentence and a table on the causes of character errors. */
#include "report/text/char_causes.h"

static double share_of(uint64_t errors, const Tally *tally) {
    return ratio(errors, totals_reference_size(tally->chars));
}

void note_char_causes(const SystemSummary *system, Buffer *out) {
    const Tally *tally = &headline_of(system)->score.tally;
    uint64_t own = tally->char_causes[CAUSE_RECOGNITION];
    if (tally->has_char_causes && own < totals_errors(tally->chars) &&
        totals_reference_size(tally->chars)) {
        buffer_format(out, " Of the CER, %s points are the recogniser's.",
                      as_percent(share_of(own, tally)).text);
    }
}

static void add_errors_cell(uint64_t errors, const Tally *tally, Document *document) {
    document_cell(document, "%s (%s)", as_percent(share_of(errors, tally)).text,
                  as_count(errors).text);
}

static void add_row(const SystemSummary *system, Document *document) {
    const Tally *tally = &headline_of(system)->score.tally;
    document_text_cell(document, system->name);
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++) {
        add_errors_cell(tally->char_causes[cause], tally, document);
    }
    if (system->missing_char_errors) {
        add_errors_cell(system->missing_char_errors, tally, document);
    } else {
        document_text_cell(document, "");
    }
}

void describe_char_causes(const Summary *summary, Document *document) {
    const char *reason = NULL;
    size_t rows = 0;
    for (size_t i = 0; i < summary->system_count; i++) {
        const SystemSummary *system = &summary->systems[i];
        if (!headline_of(system)->score.tally.has_char_causes) {
            reason = system->unattributed ? reason : system->chars_unattributed;
            continue;
        }
        if (!rows++) {
            document_heading(document, "Character errors by cause, in points of CER (and errors)");
            document_table(document,
                           "System|>Unmapped|>Reading|>Spacing|>Recognition|>Of which missing");
        }
        add_row(system, document);
    }
    if (reason) {
        document_paragraph(document, "Character errors are not split by cause, because %s.",
                           reason);
    }
}

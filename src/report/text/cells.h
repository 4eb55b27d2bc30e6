/* Runs of cells that several tables of a summary have. */
#pragma once

#include "report/text/document.h"
#include "score/summary.h"

static inline void add_percent_cell(Document *document, double fraction) {
    document_text_cell(document, as_percent(fraction).text);
}

/* S, D, I and H. */
static inline void add_edit_cells(Document *document, Totals totals) {
    document_count_cell(document, totals.substitutions);
    document_count_cell(document, totals.deletions);
    document_count_cell(document, totals.insertions);
    document_count_cell(document, totals.hits);
}

/* Words, errors and WER. */
static inline void add_word_cells(Document *document, const Score *score) {
    document_count_cell(document, totals_reference_size(score->tally.words));
    document_count_cell(document, totals_errors(score->tally.words));
    add_percent_cell(document, score_rate(score, RATE_WORDS));
}

/* Empty when there is no attribution. */
static inline void add_recognition_cell(Document *document, const Score *score) {
    document_text_cell(document, score->attributed
                                     ? as_percent(score_cause_rate(score, CAUSE_RECOGNITION)).text
                                     : "");
}

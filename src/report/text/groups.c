/* Each group in detail, and the systems side by side. */
#include "report/text/groups.h"

#include "report/text/cells.h"

/* The most rows on one screen: of speakers, and of groups that were asked for. */
enum { BRIEF_SPEAKERS = 6, BRIEF_GROUPS = 50, SYSTEMS_ACROSS = 8 };

typedef struct {
    double wer;
    size_t group;
} RankedGroup;

/* The groups of one column that are shown, in their order. */
typedef struct {
    const Summary *summary;
    size_t column;
    RankedGroup *rows;
    size_t count;
} ShownGroups;

static int highest_first(const void *first, const void *second) {
    const RankedGroup *a = first;
    const RankedGroup *b = second;
    if (a->wer != b->wer) {
        return a->wer > b->wer ? -1 : 1;
    }
    return a->group < b->group ? -1 : 1;
}

static void add_name_cell(const Score *group, Document *document) {
    document_text_cell(document, group->name[0] ? group->name : "(none)");
}

static void add_macro_row(const ShownGroups *shown, const SystemSummary *system,
                          Document *document) {
    const char *const cells[] = {"", "Macro average", "", ""};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        document_text_cell(document, cells[i]);
    }
    add_percent_cell(document, macro_average(shown->summary, system, shown->column, RATE_WORDS));
    document_text_cell(document, "");
    add_percent_cell(document, macro_average(shown->summary, system, shown->column, RATE_CHARS));
    document_text_cell(document, "");
}

static void describe_each(const ShownGroups *shown, Document *document) {
    const Summary *summary = shown->summary;
    document_table(document,
                   "System|Group|>Segments|>Words|>WER %|>95% interval|>CER %|>Recognition %");
    for (size_t i = 0; i < summary->system_count; i++) {
        const SystemSummary *system = &summary->systems[i];
        for (size_t at = 0; at < shown->count; at++) {
            const Score *group = &system->groups[shown->column][shown->rows[at].group];
            document_text_cell(document, at == 0 && summary->system_count > 1 ? system->name : "");
            add_name_cell(group, document);
            document_count_cell(document, group->tally.segments);
            document_count_cell(document, totals_reference_size(group->tally.words));
            add_percent_cell(document, score_rate(group, RATE_WORDS));
            document_text_cell(document,
                               as_interval(group->intervals[RATE_WORDS], as_percent).text);
            add_percent_cell(document, score_rate(group, RATE_CHARS));
            add_recognition_cell(document, group);
        }
        if (summary->columns[shown->column].asked) {
            add_macro_row(shown, system, document);
        }
    }
}

/* A column for each of `count` systems from `first`. */
static void describe_across(const ShownGroups *shown, const SystemSummary *first, size_t count,
                            Document *document) {
    document_table(document, "WER %");
    for (size_t i = 0; i < count; i++) {
        document_number_column(document, first[i].name);
    }
    for (size_t at = 0; at < shown->count; at++) {
        size_t group = shown->rows[at].group;
        add_name_cell(&first->groups[shown->column][group], document);
        for (size_t i = 0; i < count; i++) {
            add_percent_cell(document,
                             score_rate(&first[i].groups[shown->column][group], RATE_WORDS));
        }
    }
    if (shown->summary->columns[shown->column].asked) {
        document_text_cell(document, "Macro average");
        for (size_t i = 0; i < count; i++) {
            add_percent_cell(document,
                             macro_average(shown->summary, &first[i], shown->column, RATE_WORDS));
        }
    }
}

static void describe_column(ShownGroups *shown, bool full, Document *document) {
    const Summary *summary = shown->summary;
    const GroupColumn *column = &summary->columns[shown->column];
    size_t systems = summary->system_count;
    for (size_t i = 0; i < column->group_count; i++) {
        double wer = score_rate(&summary->systems[0].groups[shown->column][i], RATE_WORDS);
        shown->rows[i] = (RankedGroup){isnan(wer) ? -1 : wer, i};
    }
    shown->count =
        full ? column->group_count
             : size_min(column->group_count, column->asked ? BRIEF_GROUPS : BRIEF_SPEAKERS);
    if (shown->count < column->group_count) {
        array_sort(shown->rows, column->group_count, sizeof *shown->rows, highest_first);
        document_heading(document, "By %s: of %s, the %zu with the highest WER%s%s", column->name,
                         as_count(column->group_count).text, shown->count,
                         systems > 1 ? " for " : "", systems > 1 ? summary->systems[0].name : "");
    } else {
        document_heading(document, "By %s", column->name);
    }
    if (full || systems == 1) {
        describe_each(shown, document);
    }
    for (size_t i = 0; systems > 1 && (column->asked || !full) && i < systems;
         i += SYSTEMS_ACROSS) {
        describe_across(shown, &summary->systems[i], size_min(systems - i, SYSTEMS_ACROSS),
                        document);
    }
    if (column->asked) {
        document_paragraph(
            document, "The macro average gives every group the same weight, whatever its size.");
    }
}

void describe_groups(const Summary *summary, bool full, Document *document) {
    for (size_t column = 0; column < summary->column_count; column++) {
        const GroupColumn *about = &summary->columns[column];
        ShownGroups shown = {summary, column, array_new(about->group_count, sizeof(RankedGroup)),
                             0};
        document->scratch.failed |= !shown.rows;
        if (shown.rows && (full || about->asked || about->group_count > 1)) {
            describe_column(&shown, full, document);
        }
        free(shown.rows);
    }
}

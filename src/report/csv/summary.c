/* Rows for systems, groups, unmapped characters and merges. */
#include "report/csv/summary.h"

#define SCORE_COLUMNS                                                                              \
    "segments,words,word_hits,word_sub,word_del,word_ins,wer,chars,char_hits,char_sub,char_del,"   \
    "char_ins,cer,wer_low,wer_high,cer_low,cer_high,errors_unmapped,errors_reading,"               \
    "errors_spacing,errors_recognition"
#define CHAR_CAUSE_COLUMNS                                                                         \
    ",char_errors_unmapped,char_errors_reading,char_errors_spacing,char_errors_recognition"
#define LOG_COLUMNS "system,side,stage,codepoint,char,name,script,count,segments,splits"

static void add_name(Csv *csv, const char *name) {
    csv_text(csv, span_of(name));
}

static void add_score(Csv *csv, const Score *score) {
    csv_count(csv, score->tally.segments);
    for (size_t rate = 0; rate < TALLY_RATES; rate++) {
        for (TotalFigure figure = 0; figure < TOTAL_FIGURES; figure++) {
            if (figure != TOTAL_ERRORS) {
                csv_number(csv, totals_figure(tally_totals(&score->tally, rate), figure));
            }
        }
    }
    for (size_t rate = 0; rate < TALLY_RATES; rate++) {
        csv_number(csv, score->intervals[rate].low);
        csv_number(csv, score->intervals[rate].high);
    }
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++) {
        csv_number(csv, score->attributed ? (double)score->tally.causes[cause] : (double)NAN);
    }
}

static void add_char_causes(Csv *csv, const Score *score) {
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++) {
        csv_number(csv, tally_char_cause(&score->tally, cause));
    }
}

static void add_stage(Csv *csv, const SystemSummary *system, const StageSummary *stage) {
    add_name(csv, system->name);
    add_name(csv, stage->score.name);
    add_score(csv, &stage->score);
    csv_number(csv, stage->change.rates[RATE_WORDS]);
    csv_number(csv, stage->change.rates[RATE_CHARS]);
    for (size_t measure = 0; measure < MEASURE_COUNT; measure++) {
        csv_number(csv, stage->measures[measure]);
    }
    csv_count(csv, system->missing.count);
    csv_count(csv, system->extra.count);
    csv_number(csv, stage == headline_of(system) ? (double)system->transcript.unmapped.total
                                                 : (double)NAN);
}

static void add_own_script_cells(Csv *csv, const OwnScript *own, bool is_headline) {
    double cells[] = {own->low,
                      own->high,
                      own->measured.rate,
                      own->measured.interval.low,
                      own->measured.interval.high,
                      (double)own->segments};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        csv_number(csv, own->applies && is_headline ? cells[i] : (double)NAN);
    }
}

bool write_systems_csv(const Summary *summary, Csv *csv, Error *error) {
    csv_start(csv, "system,stage," SCORE_COLUMNS
                   ",wer_change,cer_change,mer,wil,wip,segment_error_rate,exact_match_rate,"
                   "length_ratio,missing,extra,unmapped_chars,signature" CHAR_CAUSE_COLUMNS
                   ",own_script_low,own_script_high,own_script_rate,own_script_rate_low,"
                   "own_script_rate_high,own_script_segments");
    bool ok = true;
    for (size_t i = 0; i < summary->system_count; i++) {
        const SystemSummary *system = &summary->systems[i];
        for (size_t stage = 0; ok && stage < system->stage_count; stage++) {
            add_stage(csv, system, &system->stages[stage]);
            add_name(csv, summary->signature);
            add_char_causes(csv, &system->stages[stage].score);
            add_own_script_cells(csv, &system->own_script, stage + 1 == system->stage_count);
            ok = csv_end_row(csv, error);
        }
    }
    return ok;
}

bool write_groups_csv(const Summary *summary, Csv *csv, Error *error) {
    csv_start(csv, "system,stage,column,group," SCORE_COLUMNS CHAR_CAUSE_COLUMNS);
    bool ok = true;
    for (size_t i = 0; i < summary->system_count; i++) {
        const SystemSummary *system = &summary->systems[i];
        for (size_t column = 0; column < summary->column_count; column++) {
            for (size_t group = 0; ok && group < summary->columns[column].group_count; group++) {
                add_name(csv, system->name);
                add_name(csv, headline_of(system)->score.name);
                add_name(csv, summary->columns[column].name);
                add_name(csv, system->groups[column][group].name);
                add_score(csv, &system->groups[column][group]);
                add_char_causes(csv, &system->groups[column][group]);
                ok = csv_end_row(csv, error);
            }
        }
    }
    return ok;
}

/* `system` is NULL for the reference. */
static bool write_log(const Summary *summary, const SystemSummary *system, Csv *csv, Error *error) {
    const UnmappedLog *log =
        &(system ? &system->transcript : &summary->reference.transcript)->unmapped;
    bool ok = true;
    for (size_t i = 0; ok && i < log->entries.count; i++) {
        const UnmappedEntry *entry = &log->entries.items[i];
        add_name(csv, system ? system->name : "");
        add_name(csv, system ? "hyp" : "ref");
        add_name(csv, unmapped_stage(entry, system ? summary->profile.stage_names : NULL));
        add_name(csv, codepoint_label(entry->codepoint).text);
        add_name(csv, character_text(entry->codepoint).text);
        add_name(csv, character_name(entry->codepoint).text);
        add_name(csv, character_script(entry->codepoint));
        csv_count(csv, entry->count);
        csv_count(csv, entry->segments);
        csv_count(csv, entry->splits);
        if (summary->with_text) {
            csv_text(csv, entry->example);
            csv_text(csv, entry->example_id);
        }
        ok = csv_end_row(csv, error);
    }
    return ok;
}

bool write_unmapped_csv(const Summary *summary, Csv *csv, Error *error) {
    csv_start(csv, summary->with_text ? LOG_COLUMNS ",example,example_id" : LOG_COLUMNS);
    bool ok = write_log(summary, NULL, csv, error);
    for (size_t i = 0; ok && i < summary->system_count; i++) {
        ok = write_log(summary, &summary->systems[i], csv, error);
    }
    return ok;
}

bool write_merges_csv(const Summary *summary, Csv *csv, Error *error) {
    const MergeList *merges = &summary->reference.merges;
    csv_start(csv, "folded,word,count");
    bool ok = true;
    for (size_t i = 0; ok && merges->items && i < merges->words; i++) {
        csv_text(csv, merges->items[i].folded);
        csv_text(csv, merges->items[i].spelling);
        csv_count(csv, merges->items[i].count);
        ok = csv_end_row(csv, error);
    }
    return ok;
}

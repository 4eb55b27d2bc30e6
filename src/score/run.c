/* The order of work in a scoring, and its groups. */
#include "score/run.h"

#include "profile/looseness.h"
#include "score/scripts.h"
#include "score/system.h"
#include "score/system_flags.h"

#include <math.h>

typedef struct {
    Span name;
    uint32_t number;
} NumberedName;

static int by_name(const void *a, const void *b) {
    return span_compare(((const NumberedName *)a)->name, ((const NumberedName *)b)->name);
}

static bool sort_groups(Grouping *grouping) {
    size_t count = grouping->names.keys.count;
    NumberedName *names = array_new(count, sizeof *names);
    grouping->sorted = array_new(count, sizeof *grouping->sorted);
    bool ok = names && grouping->sorted;
    if (ok) {
        for (size_t i = 0; i < count; i++) {
            names[i] = (NumberedName){grouping->names.keys.items[i], (uint32_t)i};
        }
        array_sort(names, count, sizeof *names, by_name);
        for (size_t i = 0; i < count; i++) {
            grouping->sorted[i] = names[i].number;
        }
    }
    free(names);
    return ok;
}

static bool group_by(const Reference *reference, const Column *column, Grouping *grouping) {
    grouping->column = column->name;
    grouping->of_segment = array_new(reference->count, sizeof *grouping->of_segment);
    if (!grouping->of_segment) {
        return false;
    }
    for (size_t segment = 0; segment < reference->count; segment++) {
        uint32_t number =
            dictionary_add(&grouping->names, reference_value(reference, column, segment));
        if (number == NOT_FOUND) {
            return false;
        }
        grouping->of_segment[segment] = number;
    }
    return sort_groups(grouping);
}

static const Column *find_column(const Corpus *corpus, const char *option, const char *name,
                                 Error *error) {
    const Column *column = corpus_column(corpus, span_of(name));
    if (!column) {
        Buffer names = {0};
        for (size_t i = 0; i < corpus->columns.count; i++) {
            buffer_format(&names, "%s%s", i ? ", " : "", corpus->columns.items[i].name);
        }
        fail_input(error, corpus->name, 0,
                   "--%s names the column '%s', but beside its ids and texts the reference has %s",
                   option, name, names.size ? buffer_text(&names) : "none");
        buffer_free(&names);
    }
    return column;
}

static bool add_grouping(Scoring *scoring, const Column *column, Error *error) {
    for (size_t i = 0; i < scoring->groupings.count; i++) {
        if (scoring->groupings.items[i].column == column->name) {
            return true;
        }
    }
    return (ARRAY_PUSH(scoring->groupings, (Grouping){0}) &&
            group_by(&scoring->reference, column,
                     &scoring->groupings.items[scoring->groupings.count - 1])) ||
           fail_memory(error);
}

static bool make_groupings(Scoring *scoring, Error *error) {
    const Corpus *corpus = &scoring->reference.corpus;
    const Settings *settings = &scoring->settings;
    const Column *column = corpus_column(corpus, span_of(COLUMN_SPEAKER));
    if (!settings->by.count && column && !add_grouping(scoring, column, error)) {
        return false;
    }
    for (size_t i = 0; i < settings->by.count; i++) {
        column = find_column(corpus, "by", settings->by.items[i], error);
        if (!column || !add_grouping(scoring, column, error)) {
            return false;
        }
    }
    if (!settings->unit) {
        return true;
    }
    column = find_column(corpus, "unit", settings->unit, error);
    return column && (((scoring->unit = calloc(1, sizeof *scoring->unit)) &&
                       group_by(&scoring->reference, column, scoring->unit)) ||
                      fail_memory(error));
}

/* With this many ways to read a letter, wrong text matches by chance too often. */
static const double LOOSE_READINGS = 3;

static const char *why_no_char_causes(const Scoring *scoring) {
    if (scoring->settings.counting.graphemes) {
        return "the characters are graphemes, of which a reading may be a part";
    }
    return scoring_profile(scoring)->weighs_readings ||
                   profile_looseness(scoring->scorer->profile) >= LOOSE_READINGS
               ? "the profile's readings are so loose that wrong letters would match by chance"
               : NULL;
}

/* Such a system is plainly in the reference's script. */
static bool is_mostly_right(const Scoring *scoring, const System *system) {
    uint64_t hits = 0;
    uint64_t errors = 0;
    for (size_t segment = 0; segment < scoring->reference.count; segment++) {
        Edits chars = system->counts[scoring_headline(scoring)][segment].chars;
        hits += chars.hits;
        errors += edits_errors(chars);
    }
    return hits > 3 * errors;
}

static bool run_system(Scoring *scoring, System *system, Error *error) {
    const Settings *settings = &scoring->settings;
    system->unattributed = settings->no_attribution ? "it was turned off"
                           : follows_sclite_rules(settings->counting.sclite)
                               ? "the costs are not unit costs"
                               : NULL;
    /* Attribution must know beforehand. Otherwise it can wait for the counts. */
    bool checks_first = !system->unattributed;
    if (checks_first && !system_check_scripts(scoring, system, error)) {
        return false;
    }
    if (!system->unattributed && !settings->attributes_any_spelling &&
        system_lacks_letters(scoring, system)) {
        system->unattributed = "many segments lack the letters that the language always has, and "
                               "another language's spelling cannot be told from error";
    }
    if (!system->unattributed && scoring->reference.spelling && !scoring->merges &&
        !(scoring->merges = merges_find(&scoring->reference))) {
        return fail_memory(error);
    }
    system->chars_unattributed =
        system->unattributed ? system->unattributed : why_no_char_causes(scoring);
    return system_score(scoring, system, error) &&
           (checks_first || is_mostly_right(scoring, system) ||
            system_check_scripts(scoring, system, error));
}

bool scoring_run(Scoring *scoring, Error *error) {
    if (!make_groupings(scoring, error)) {
        return false;
    }
    for (size_t i = 0; i < scoring->systems.count; i++) {
        if (!run_system(scoring, &scoring->systems.items[i], error)) {
            return false;
        }
    }
    return !scoring->control || run_system(scoring, scoring->control, error);
}

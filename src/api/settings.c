/* Storing each option's value in the field that the table of options names. */
#include "api/options.h"
#include "os/os.h"

enum { MAX_RESAMPLES = 1000000 };

static const Settings DEFAULTS = {.reading = {{.side = SIDE_REFERENCE}, {.side = SIDE_HYPOTHESIS}},
                                  .resamples = 1000,
                                  .seed = 1,
                                  .words = 600,
                                  .worst = NO_COUNT,
                                  .width = 100,
                                  .max_unmapped = NO_COUNT};

/* The values were checked when they were set. */
static void store(const of_option *option, const Strings *values, void *field) {
    const char *value = values->items[values->count - 1];
    switch (option->storage) {
    case STORE_BOOL:
        *(bool *)field = true;
        break;
    case STORE_TEXT:
        *(const char **)field = value;
        break;
    case STORE_LIST:
        *(Strings *)field = *values;
        break;
    case STORE_COUNT:
        span_to_unsigned(span_of(value), field);
        break;
    case STORE_NUMBER:
        span_to_double(span_of(value), field);
        break;
    case STORE_CHOICE:
        *(unsigned *)field = option_choice(option, value);
        break;
    }
}

void settings_store(const of_option *option, const Strings *values, Settings *settings) {
    char *field = (char *)settings + option->offset;
    store(option, values, field);
    if (option->flags & BOTH_SIDES) {
        store(option, values, field + sizeof(ReadOptions));
    }
    if ((option->flags & REFERENCE_ALONE) && !settings->reference_option) {
        settings->reference_option = option->name;
    }
    settings->reads_as_hypothesis |= (option->flags & HYPOTHESIS_LAYOUT) != 0;
}

bool settings_fill(const of_options *options, Command command, Settings *settings, Error *error) {
    *settings = DEFAULTS;
    for (size_t i = 0; i < OPTION_TOTAL; i++) {
        if (options->values[i].count && !(OPTIONS[i].commands & command)) {
            return fail_usage(error, "%s has no option --%s", command_name(command),
                              OPTIONS[i].name);
        }
        if (options->values[i].count) {
            settings_store(&OPTIONS[i], &options->values[i], settings);
        }
    }
    uint64_t asked = settings->asked_threads;
    settings_use_threads(settings, asked ? (size_t)(asked < MAX_THREADS ? asked : MAX_THREADS)
                                         : os_processors());
    ScliteRules *rules = &settings->counting.sclite;
    rules->costs = settings->costs == COSTS_SCLITE;
    settings->reading[SIDE_REFERENCE].nist = settings->reading[SIDE_HYPOTHESIS].nist = rules->nist;
    settings->unit = span_is(span_of(settings->unit), "segment") ? NULL : settings->unit;
    if (rules->nist && settings->costs == COSTS_UNIT) {
        return fail_usage(error, "--nist uses sclite's costs, so it cannot go with --costs unit");
    }
    if (rules->nist && settings->time_join == TIME_JOIN_TEXT) {
        return fail_usage(error,
                          "--nist joins by the clock, so it cannot go with --time-join text");
    }
    return settings->resamples <= MAX_RESAMPLES ||
           fail_usage(error, "--resamples takes at most %d", MAX_RESAMPLES);
}

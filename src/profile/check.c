/* Comparing what examples give with what they promise. */
#include "profile/check.h"

#include "profile/convert.h"
#include "profile/steps.h"
#include "spelling/readings.h"
#include "text/normal.h"

/* Finding a reading takes the product of two lengths. */
enum { LONGEST_EXAMPLE = 2000 };

typedef struct {
    Normaliser normaliser;
    Characters text, lattice;
    TableRun run;
    ReadingPath path;
    Buffer result;
} ExampleRun;

static bool run_example(ExampleRun *trial, const Table *table, Span input) {
    Characters *text = &trial->run.text;
    trial->text.count = 0;
    trial->run.limit = growth_limit(input.size);
    buffer_clear(&trial->result);
    if (!decode_composed(&trial->normaliser, input, &trial->text) ||
        !table_apply(table, characters_span(&trial->text), &trial->run)) {
        return false;
    }
    for (size_t i = 0; table->unmapped.replacement && i < text->count; i++) {
        if (text->items[i].missed) {
            text->items[i] = character_made(&text->items[i], table->unmapped.replacement);
        }
    }
    if (!readings_spread(&trial->run, &trial->lattice) ||
        (trial->run.any_opened && !normalise(&trial->normaliser, FORM_NFC, text))) {
        return false;
    }
    characters_encode(characters_span(text), ' ', &trial->result);
    return !trial->result.failed;
}

static bool check_example(ExampleRun *trial, const Table *table, const Example *example,
                          Error *error) {
    const char *file = table->source->place;
    if (!run_example(trial, table, example->input)) {
        return trial->run.overgrown
                   ? fail_input(error, file, example->line,
                                "the example grows more than %d times as long; mend the rules",
                                LARGEST_GROWTH)
                   : fail_memory(error);
    }
    if (!span_equal(buffer_span(&trial->result), example->readings[0])) {
        return fail_input(error, file, example->line,
                          "the example gives '%s', not '%.*s'; mend the rules or the example",
                          buffer_text(&trial->result), SPAN_ARGS(example->readings[0]));
    }
    for (size_t i = 1; i < example->reading_count; i++) {
        bool found = false;
        trial->text.count = 0;
        if (size_max(trial->lattice.count, example->readings[i].size) > LONGEST_EXAMPLE) {
            return fail_input(error, file, example->line, "the example is too long; shorten it");
        }
        if (!characters_decode(&trial->text, example->readings[i]) ||
            !readings_find(characters_span(&trial->lattice), characters_span(&trial->text),
                           &trial->path, &found)) {
            return fail_memory(error);
        }
        if (!found) {
            return fail_input(error, file, example->line,
                              "'%.*s' is not among the readings; mend the rules or the example",
                              SPAN_ARGS(example->readings[i]));
        }
    }
    return true;
}

bool table_check(const Table *table, size_t *passed, Error *error) {
    ExampleRun *trial = calloc(1, sizeof *trial);
    if (!trial) {
        return fail_memory(error);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < table->examples.count; i++) {
        ok = check_example(trial, table, &table->examples.items[i], error);
        *passed += ok;
    }
    normaliser_free(&trial->normaliser);
    free(trial->text.items);
    free(trial->lattice.items);
    table_run_free(&trial->run);
    reading_path_free(&trial->path);
    buffer_free(&trial->result);
    free(trial);
    return ok;
}

static bool check_side(const Profile *profile, const ProfileExample *example, const char *side,
                       Span result, Error *error) {
    return span_is(result, example->result) ||
           fail_input(error, profile->source->place, example->line,
                      "the example's %s gives '%.*s', not '%s'; mend the steps or the example",
                      side, SPAN_ARGS(result), example->result);
}

static bool check_sides(const Profile *profile, Converter *converter, const ProfileExample *example,
                        Error *error) {
    ConvertedReference reference;
    ConvertedHypothesis hypothesis;
    return (!example->reference ||
            (convert_reference(converter, span_of(example->reference), false, &reference, error) &&
             check_side(profile, example, "reference", reference.folded, error))) &&
           (!example->hypothesis ||
            (convert_hypothesis(converter, span_of(example->hypothesis), false, &hypothesis,
                                error) &&
             check_side(profile, example, "hypothesis",
                        hypothesis.stages[profile->info.stage_count - 1], error)));
}

bool profile_check(const Profile *profile, size_t *passed, Error *error) {
    Converter *converter = converter_new(profile, error);
    bool ok = converter != NULL;
    for (size_t i = 0; ok && i < profile->tables.count; i++) {
        ok = table_check(profile->tables.items[i], passed, error);
    }
    for (size_t i = 0; ok && i < profile->examples.count; i++) {
        ok = check_sides(profile, converter, &profile->examples.items[i], error);
        *passed += ok;
    }
    converter_free(converter);
    return ok;
}

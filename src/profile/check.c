/* Comparing what examples give with what they promise. */
#include "profile/convert.h"
#include "profile/steps.h"
#include "spelling/readings.h"

/* Finding a reading takes the product of two lengths. */
enum { LONGEST_EXAMPLE = 2000 };

typedef struct {
    Normaliser normaliser;
    Characters text, lattice;
    TableRun run;
    ReadingPath path;
    Buffer result;
} ExampleRun;

static bool run_example(ExampleRun *work, const Table *table, Span input) {
    Characters *text = &work->run.text;
    work->text.count = 0;
    work->run.limit = growth_limit(input.size);
    buffer_clear(&work->result);
    if (!decode_composed(&work->normaliser, input, &work->text) ||
        !table_apply(table, characters_span(&work->text), &work->run)) {
        return false;
    }
    for (size_t i = 0; table->unmapped.replacement && i < text->count; i++) {
        if (text->items[i].missed) {
            text->items[i] = character_made(&text->items[i], table->unmapped.replacement);
        }
    }
    if (!readings_spread(&work->run, &work->lattice) ||
        (work->run.any_decomposed && !normalise(&work->normaliser, FORM_NFC, text))) {
        return false;
    }
    characters_encode(characters_span(text), ' ', &work->result);
    return !work->result.failed;
}

static bool check_example(ExampleRun *work, const Table *table, const Example *example,
                          Error *error) {
    const char *file = table->source->place;
    if (!run_example(work, table, example->input)) {
        return work->run.overgrown
                   ? fail_input(error, file, example->line,
                                "the example grows more than %d times as long; mend the rules",
                                LARGEST_GROWTH)
                   : fail_memory(error);
    }
    if (!span_equal(buffer_span(&work->result), example->readings[0])) {
        return fail_input(error, file, example->line,
                          "the example gives '%s', not '%.*s'; mend the rules or the example",
                          buffer_text(&work->result), SPAN_ARGS(example->readings[0]));
    }
    for (size_t i = 1; i < example->reading_count; i++) {
        bool found = false;
        work->text.count = 0;
        if (size_max(work->lattice.count, example->readings[i].size) > LONGEST_EXAMPLE) {
            return fail_input(error, file, example->line, "the example is too long; shorten it");
        }
        if (!characters_decode(&work->text, example->readings[i]) ||
            !readings_find(characters_span(&work->lattice), characters_span(&work->text),
                           &work->path, &found)) {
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
    ExampleRun work = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < table->examples.count; i++) {
        ok = check_example(&work, table, &table->examples.items[i], error);
        *passed += ok;
    }
    normaliser_free(&work.normaliser);
    free(work.text.items);
    free(work.lattice.items);
    table_run_free(&work.run);
    reading_path_free(&work.path);
    buffer_free(&work.result);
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

/* Listing every wording of a number with every choice of its readings. */
#include "profile/steps.h"
#include "spelling/readings.h"

/* Of each wording, by the readings of the table's rules. */
enum { MOST_SPOKEN_VARIANTS = 256 };

typedef struct {
    TableRun run;
    Characters word, variant;
    Buffer text;
} SpokenWork;

/* `number` has a digit for each choice, in the base of that choice's number of readings. Sets
   `*exists` to whether it has no more digits than that. */
static bool make_variant(SpokenWork *work, size_t number, bool *exists) {
    const TableRun *run = &work->run;
    size_t at = 0;
    work->variant.count = 0;
    for (size_t i = 0; i < run->choices.count; i++) {
        const Choice *choice = &run->choices.items[i];
        if (!characters_add(&work->variant,
                            (CharacterSpan){run->text.items + at, choice->start - at}) ||
            !reading_add(choice, number % choice->rule->reading_count, &work->variant)) {
            return false;
        }
        number /= choice->rule->reading_count;
        at = choice->start + choice->rule->readings[0].count;
    }
    *exists = number == 0;
    return characters_add(&work->variant,
                          (CharacterSpan){run->text.items + at, run->text.count - at});
}

static bool add_variants(SpokenWork *work, Dictionary *forms) {
    bool exists = work->run.text.count > 0;
    for (size_t number = 0; exists && number < MOST_SPOKEN_VARIANTS; number++) {
        if (!make_variant(work, number, &exists)) {
            return false;
        }
        buffer_clear(&work->text);
        characters_encode(characters_span(&work->variant), ' ', &work->text);
        if (work->text.failed || dictionary_add(forms, buffer_span(&work->text)) == NOT_FOUND) {
            return false;
        }
    }
    return true;
}

bool profile_spoken_forms(const Profile *profile, Span word, Dictionary *forms) {
    const Table *table = profile->tables.items[profile->numbers];
    SpokenWork work = {.run.limit = growth_limit(word.size)};
    bool ok = characters_decode(&work.word, word);
    for (; ok && work.run.wording < table->spellout.count; work.run.wording++) {
        ok = table_apply(table, characters_span(&work.word), &work.run) ? add_variants(&work, forms)
                                                                        : work.run.overgrown;
    }
    table_run_free(&work.run);
    free(work.word.items);
    free(work.variant.items);
    buffer_free(&work.text);
    return ok;
}

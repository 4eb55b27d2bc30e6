/* Running steps, settling the characters that they fail to map, and tracing both. */
#include "profile/runner.h"

#include "base/file.h"
#include "spelling/readings.h"
#include "text/unicode.h"

void runner_free(Runner *runner) {
    for (size_t i = 0; i < runner->transforms.count; i++) {
        transform_free(runner->transforms.items[i]);
    }
    free(runner->transforms.items);
    free(runner->text.items);
    free(runner->spare.items);
    free(runner->losses.items);
    table_run_free(&runner->table_run);
    table_run_free(&runner->fallback_run);
    word_decoder_free(&runner->decoder);
    normaliser_free(&runner->normaliser);
}

bool runner_fail(const Runner *runner, Error *error) {
    if (runner_lacked_memory(runner)) {
        return fail_memory(error);
    }
    if (runner->kept_mark.letter) {
        return refuse_kept_mark(&runner->kept_mark, error);
    }
    return fail_input(error, runner->profile->source->place, 0,
                      "the steps make a text more than %d times as long; look for rules that "
                      "multiply one another's results",
                      LARGEST_GROWTH);
}

bool runner_start(Runner *runner, Span input, unsigned padding) {
    Character space = {' ', ' ', 0, CHARACTER_SPACE, false, false};
    runner->text.count = 0;
    runner->losses.count = 0;
    runner->padding = padding;
    runner->kept_mark.letter = 0;
    runner->table_run.overgrown = runner->fallback_run.overgrown = false;
    runner->table_run.limit = growth_limit(input.size);
    runner->fallback_run.limit = LARGEST_GROWTH;
    if (((padding & SPACE_BEFORE) && !ARRAY_PUSH(runner->text, space)) ||
        !decode_composed(&runner->normaliser, input, &runner->text)) {
        return false;
    }
    space.source = (uint32_t)input.size;
    return !(padding & SPACE_AFTER) || ARRAY_PUSH(runner->text, space);
}

/* Appends what the first fallback table that knows the input's character makes of it. */
static bool rescue(Runner *runner, const Fallbacks *fallbacks, Character missed, bool *rescued) {
    TableRun *run = &runner->fallback_run;
    Character key = {missed.origin, missed.origin, missed.source, CHARACTER_LETTER, false, true};
    *rescued = false;
    for (size_t i = 0; fallbacks && i < fallbacks->count && !*rescued; i++) {
        if (!table_apply(runner->profile->tables.items[fallbacks->items[i]],
                         (CharacterSpan){&key, 1}, run)) {
            return false;
        }
        *rescued = !run->any_missed;
    }
    if (!*rescued) {
        return true;
    }
    /* A kept character stays as earlier steps made it, unless they made it illegible. */
    if (run->text.count == 1 && run->text.items[0].value == key.value &&
        missed.value != REPLACEMENT_CHARACTER) {
        run->text.items[0].value = missed.value;
    }
    for (size_t i = 0; i < run->text.count; i++) {
        run->text.items[i].rescued = true;
    }
    return characters_add(&runner->spare, characters_span(&run->text));
}

static bool lose(Runner *runner, Character missed, UnmappedPolicy policy, uint8_t stage) {
    if (missed.kind == CHARACTER_LETTER &&
        !ARRAY_PUSH(runner->losses, (Loss){missed.origin, missed.source, stage})) {
        return false;
    }
    missed.kind = CHARACTER_UNMAPPED;
    return ARRAY_PUSH(runner->spare, character_made(&missed, policy.replacement ? policy.replacement
                                                                                : missed.value));
}

/* Gives each missed character to the fallback tables, or else logs it. What a fallback gave is
   never lost afterwards. */
static bool settle(Runner *runner, UnmappedPolicy policy, RunMode mode) {
    const Character *replaced = NULL;
    runner->spare.count = 0;
    for (size_t i = 0; i < runner->text.count; i++) {
        Character *character = &runner->text.items[i];
        bool missed = character->missed && !character->rescued;
        bool rescued = false;
        character->missed = false;
        if (!missed) {
            if (!ARRAY_PUSH(runner->spare, *character)) {
                return false;
            }
        } else if (replaced && replaced + 1 == character && replaced->source == character->source) {
            rescued = true;
        } else if (!rescue(runner, mode.fallbacks, *character, &rescued) ||
                   (!rescued && !lose(runner, *character, policy, mode.stage))) {
            return false;
        }
        replaced = rescued ? character : NULL;
    }
    characters_swap(&runner->text, &runner->spare);
    return true;
}

/* Gives the runner the table's result, with its choices made or left open as the mode asks. */
static bool take_result(Runner *runner, size_t index, RunMode mode) {
    const Profile *profile = runner->profile;
    TableRun *run = &runner->table_run;
    if (run->all_choices) {
        return mode.all_readings
                   ? encode_rules(run, &runner->text)
                   : decode_readings(&runner->decoder, &profile->weights, run, &runner->text);
    }
    if (run->choices.count && mode.all_readings) {
        return readings_spread(run, &runner->text);
    }
    if (run->choices.count && !mode.letters_only && profile->bindings && profile->bindings[index]) {
        return context_choose(&profile->model->context, profile->bindings[index], run,
                              &runner->text);
    }
    characters_swap(&runner->text, &run->text);
    return true;
}

static bool run_table(Runner *runner, size_t index, RunMode mode) {
    const Table *table = runner->profile->tables.items[index];
    TableRun *run = &runner->table_run;
    run->skips_insertions = mode.letters_only;
    run->tracing = runner->trace != NULL;
    run->all_choices = !mode.letters_only && table == runner->profile->weights.table;
    return table_apply(table, characters_span(&runner->text), run) &&
           !(table->has_own_rules &&
             find_kept_mark(table, characters_span(&run->text), &runner->kept_mark)) &&
           take_result(runner, index, mode) &&
           (!run->any_missed || settle(runner, table->unmapped, mode)) &&
           (!run->any_decomposed || normalise(&runner->normaliser, FORM_NFC, &runner->text));
}

static bool run_transform(Runner *runner, size_t index, RunMode mode) {
    while (runner->transforms.count <= index) {
        Transform *copy =
            transform_copy(runner->profile->transforms.items[runner->transforms.count]);
        if (!copy || !ARRAY_PUSH(runner->transforms, copy)) {
            transform_free(copy);
            return false;
        }
    }
    if (!transform_apply(runner->transforms.items[index], characters_span(&runner->text),
                         &runner->spare)) {
        return false;
    }
    characters_swap(&runner->text, &runner->spare);
    return settle(runner, (UnmappedPolicy){0}, mode);
}

static bool run_step(Runner *runner, const Step *step, RunMode mode) {
    switch (step->kind) {
    case STEP_NFC:
        return normalise(&runner->normaliser, FORM_NFC, &runner->text);
    case STEP_NFKC:
        return normalise(&runner->normaliser, FORM_NFKC, &runner->text);
    case STEP_NFD:
        return normalise(&runner->normaliser, FORM_NFD, &runner->text);
    case STEP_NFKC_LETTERS:
        return normalise(&runner->normaliser, FORM_NFKC_LETTERS, &runner->text);
    case STEP_LOWER:
    case STEP_LOWER_FULL:
        return lower_case(&runner->normaliser, step->kind == STEP_LOWER_FULL, &runner->text);
    case STEP_TABLE:
        return run_table(runner, step->index, mode);
    case STEP_ICU:
        return run_transform(runner, step->index, mode);
    default:
        return true;
    }
}

static void trace_firings(const TableRun *run, Buffer *out) {
    for (size_t i = 0; i < run->firings.count; i++) {
        const Rule *rule = run->firings.items[i];
        if (rule->action != ACTION_KEEP) {
            buffer_format(out, "      %.*s:%zu  ",
                          SPAN_ARGS(path_name(span_of(rule->source->place))), rule->line);
            add_displayed(out, rule->text);
            buffer_add_byte(out, '\n');
        }
    }
}

/* The step has just run, and lost the characters from `first_loss` on. */
static void trace_step(const Runner *runner, const Step *step, size_t first_loss) {
    Buffer *out = runner->trace;
    Buffer text = {0};
    characters_encode(runner_text(runner), ' ', &text);
    buffer_format(out, "    %s: ", step->name);
    add_displayed(out, buffer_span(&text));
    buffer_add_byte(out, '\n');
    out->failed |= text.failed;
    buffer_free(&text);
    if (step->kind == STEP_TABLE) {
        trace_firings(&runner->table_run, out);
    }
    for (size_t i = first_loss; i < runner->losses.count; i++) {
        uint32_t codepoint = runner->losses.items[i].codepoint;
        buffer_format(out, "      unmapped  %s %s\n", codepoint_label(codepoint).text,
                      character_name(codepoint).text);
    }
}

bool runner_run(Runner *runner, const Steps *steps, size_t from, size_t to, RunMode mode) {
    for (size_t i = from; i < to; i++) {
        size_t first_loss = runner->losses.count;
        /* Every step leaves the text with storage, even when it is empty. */
        if (!run_step(runner, &steps->items[i], mode) || !ARRAY_RESERVE(runner->text, 1)) {
            return false;
        }
        if (runner->trace && steps->items[i].kind != STEP_MATCHING_FORM) {
            trace_step(runner, &steps->items[i], first_loss);
        }
    }
    return true;
}

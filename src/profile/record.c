/* Converting one unit of text, and deriving its forms, losses and symbols. */
#include "profile/record.h"

#include "text/words.h"

_Static_assert((int)SYMBOL_UNMAPPED == (int)CHARACTER_UNMAPPED &&
                   (int)SYMBOL_UNMAPPED_SPACE == (int)CHARACTER_UNMAPPED_SPACE &&
                   (int)SYMBOL_SEPARATOR == (int)CHARACTER_SEPARATOR &&
                   (int)SYMBOL_SPACE == (int)CHARACTER_SPACE &&
                   (int)SYMBOL_OPEN == (int)CHARACTER_OPEN &&
                   (int)SYMBOL_CLOSE == (int)CHARACTER_CLOSE,
               "a symbol's kind is that of its character");

void recorder_free(Recorder *recorder) {
    runner_free(&recorder->runner);
    free(recorder->before.items);
    free(recorder->matching.items);
    free(recorder->spelling.items);
    free(recorder->lost.items);
    free(recorder->symbols.items);
    for (size_t i = 0; i < MOST_TEXTS; i++) {
        buffer_free(&recorder->buffers[i]);
    }
}

/* Gives the record its next text, and returns the number of tokens. */
static size_t add_text(Recorder *recorder, CharacterSpan text, char inside) {
    Buffer *buffer = &recorder->buffers[recorder->record.text_count++];
    buffer_clear(buffer);
    return characters_encode(text, inside, buffer);
}

static bool keep_text(const Runner *runner, Characters *copy) {
    copy->count = 0;
    return characters_add(copy, runner_text(runner));
}

/* Appends the characters of `before` that lie between the separators around a token, and a space.
   `*cursor` saves searching from the start for each token. */
static bool add_token_spelling(Recorder *recorder, CharacterSpan text, size_t first, size_t end,
                               size_t *cursor) {
    const Character *items = text.items;
    const Characters *before = &recorder->before;
    size_t low = first ? size_min((size_t)items[first - 1].source + 1, items[first].source) : 0;
    size_t high = end < text.count ? size_max(items[end].source, (size_t)items[end - 1].source + 1)
                                   : SIZE_MAX;
    size_t start = recorder->spelling.count;
    while (*cursor < before->count && before->items[*cursor].source < low) {
        ++*cursor;
    }
    for (size_t at = *cursor; at < before->count && before->items[at].source < high; at++) {
        if (character_in_word(&before->items[at]) &&
            !ARRAY_PUSH(recorder->spelling, before->items[at])) {
            return false;
        }
    }
    return (recorder->spelling.count > start ||
            characters_add(&recorder->spelling, (CharacterSpan){items + first, end - first})) &&
           ARRAY_PUSH(recorder->spelling, (Character){.value = ' ', .kind = CHARACTER_SPACE});
}

/* `steps` made the runner's text from `before`. */
static bool add_spelling(Recorder *recorder, const Steps *steps) {
    CharacterSpan text = runner_text(&recorder->runner);
    size_t cursor = 0;
    recorder->spelling.count = 0;
    for (size_t first = 0; first < text.count; first++) {
        size_t end = first;
        while (end < text.count && character_in_word(&text.items[end])) {
            end++;
        }
        if (end > first && !add_token_spelling(recorder, text, first, end, &cursor)) {
            return false;
        }
        first = end;
    }
    bool lowers = false;
    for (size_t i = 0; i < steps->count; i++) {
        lowers |= steps->items[i].kind == STEP_LOWER || steps->items[i].kind == STEP_LOWER_FULL;
    }
    if (lowers && !lower_case(&recorder->runner.normaliser, false, &recorder->spelling)) {
        return false;
    }
    add_text(recorder, characters_span(&recorder->spelling), ' ');
    return true;
}

static int compare_losses(const void *first, const void *second) {
    const Loss *a = first;
    const Loss *b = second;
    if (a->source != b->source) {
        return a->source < b->source ? -1 : 1;
    }
    if (a->stage != b->stage) {
        return a->stage < b->stage ? -1 : 1;
    }
    return (a->codepoint > b->codepoint) - (a->codepoint < b->codepoint);
}

/* A walk through the converted text, for sources in rising order. */
typedef struct {
    CharacterSpan text;
    size_t at;
    size_t gap_end; /* of the last run of unmapped spaces that was looked at */
    bool gap_splits;
} SplitSearch;

static bool splits_word(SplitSearch *search, uint32_t source) {
    const Character *items = search->text.items;
    bool splits = false;
    for (; search->at < search->text.count && items[search->at].source <= source; search->at++) {
        size_t at = search->at;
        if (items[at].kind != CHARACTER_UNMAPPED_SPACE) {
            continue;
        }
        if (at >= search->gap_end) {
            size_t end = at;
            while (end < search->text.count && items[end].kind == CHARACTER_UNMAPPED_SPACE) {
                end++;
            }
            search->gap_end = end;
            search->gap_splits = at > 0 && character_in_word(&items[at - 1]) &&
                                 end < search->text.count && character_in_word(&items[end]);
        }
        splits |= search->gap_splits && items[at].source == source;
    }
    return splits;
}

static bool add_losses(Recorder *recorder, Span unit) {
    Runner *runner = &recorder->runner;
    SplitSearch search = {.text = runner_text(runner)};
    Span rest = unit;
    Span word = span_slice(unit, 0, 0);
    array_sort(runner->losses.items, runner->losses.count, sizeof(Loss), compare_losses);
    for (size_t i = 0; i < runner->losses.count; i++) {
        const Loss *loss = &runner->losses.items[i];
        if (i && loss[-1].source == loss->source) {
            continue;
        }
        while (rest.size && word.data + word.size <= unit.data + loss->source) {
            next_word(&rest, &word);
        }
        Lost lost = {loss->codepoint, loss->stage, splits_word(&search, loss->source), word};
        if (!ARRAY_PUSH(recorder->lost, lost)) {
            return false;
        }
    }
    return true;
}

static bool record_reference(Recorder *recorder, bool with_forms) {
    Runner *runner = &recorder->runner;
    const Steps *steps = &runner->profile->reference;
    RunMode mode = {.fallbacks = &runner->profile->reference_fallbacks};
    size_t mark = steps_before_matching(steps);
    if ((with_forms && !keep_text(runner, &recorder->before)) ||
        !runner_run(runner, steps, 0, mark, mode) ||
        (with_forms && !keep_text(runner, &recorder->matching)) ||
        !runner_run(runner, steps, mark, steps->count, mode)) {
        return false;
    }
    size_t tokens = add_text(recorder, runner_text(runner), ' ');
    if (!with_forms) {
        return true;
    }
    /* Where the later steps add or remove a token, the folded text is its own matching form. */
    if (add_text(recorder, characters_span(&recorder->matching), '\t') != tokens) {
        recorder->record.text_count--;
        add_text(recorder, runner_text(runner), '\t');
    }
    return add_spelling(recorder, steps);
}

static bool record_stages(Recorder *recorder, bool with_spelling) {
    Runner *runner = &recorder->runner;
    const Profile *profile = runner->profile;
    size_t last = profile->info.stage_count - 1;
    for (size_t stage = 0; stage <= last; stage++) {
        const Steps *steps = &profile->stages[stage];
        RunMode mode = {.fallbacks = &profile->hypothesis_fallbacks, .stage = (uint8_t)stage};
        if ((with_spelling && stage == last && !keep_text(runner, &recorder->before)) ||
            !runner_run(runner, steps, 0, steps->count, mode)) {
            return false;
        }
        add_text(recorder, runner_text(runner), ' ');
    }
    return !with_spelling || add_spelling(recorder, &profile->stages[last]);
}

/* The list has room. */
static void add_symbol(Recorder *recorder, const Character *character, uint8_t kind,
                       uint32_t source) {
    uint32_t value = character->value == ' ' ? character->origin : character->value;
    recorder->symbols.items[recorder->symbols.count++] =
        (Symbol){kind, kind <= SYMBOL_UNMAPPED ? value : 0,
                 symbol_is_lost(kind) ? character->origin : 0, source};
}

static bool is_lone_space(const Character *in_group) {
    return in_group->kind == CHARACTER_UNMAPPED_SPACE && in_group[-1].kind >= CHARACTER_OPEN &&
           in_group[1].kind >= CHARACTER_OPEN;
}

/* Adds the group that opens at `group`, and returns the place of its closing bracket. A group
   cannot hold a space, so a reading that is only an unmapped one is left empty, and the space
   follows the group. */
static const Character *add_group(Recorder *recorder, const Character *group) {
    const Character *close = group;
    const Character *space = NULL;
    bool has_letters = false;
    while ((++close)->kind != CHARACTER_CLOSE) {
        space = is_lone_space(close) ? close : space;
        has_letters |= close->kind == CHARACTER_LETTER;
    }
    for (const Character *at = group; at <= close && (has_letters || !space); at++) {
        if (at->kind != CHARACTER_SEPARATOR && !is_lone_space(at)) {
            add_symbol(recorder, at,
                       at->kind == CHARACTER_UNMAPPED_SPACE ? SYMBOL_UNMAPPED : at->kind,
                       group->source);
        }
    }
    if (space) {
        add_symbol(recorder, space, SYMBOL_UNMAPPED_SPACE, group->source);
    }
    return close;
}

static bool add_symbols(Recorder *recorder) {
    CharacterSpan text = runner_text(&recorder->runner);
    if (!ARRAY_RESERVE(recorder->symbols, text.count)) {
        return false;
    }
    for (const Character *at = text.items; at < text.items + text.count; at++) {
        if (at->kind == CHARACTER_OPEN) {
            at = add_group(recorder, at);
        } else {
            add_symbol(recorder, at, at->kind, at->source);
        }
    }
    return true;
}

static bool fill_record(Recorder *recorder, RecordKey key) {
    Runner *runner = &recorder->runner;
    const Profile *profile = runner->profile;
    switch (key.request) {
    case REQUEST_REFERENCE:
    case REQUEST_REFERENCE_FORMS:
        return record_reference(recorder, key.request == REQUEST_REFERENCE_FORMS) &&
               add_losses(recorder, key.unit);
    case REQUEST_HYPOTHESIS:
        return record_stages(recorder, false) && add_losses(recorder, key.unit);
    case REQUEST_HYPOTHESIS_WHOLE:
        return record_stages(recorder, true) && add_losses(recorder, key.unit) &&
               add_symbols(recorder);
    case REQUEST_READING_SYMBOLS:
        return runner_run(runner, &profile->readings, 0, profile->readings.count,
                          (RunMode){&profile->hypothesis_fallbacks, .all_readings = true}) &&
               add_symbols(recorder);
    default:
        return runner_run(runner, &profile->reference, 0, profile->reference.count,
                          (RunMode){.fallbacks = &profile->reference_fallbacks}) &&
               add_symbols(recorder);
    }
}

const Record *record_unit(Recorder *recorder, RecordKey key) {
    Record *record = &recorder->record;
    *record = (Record){.key = key, .texts = recorder->texts};
    recorder->lost.count = recorder->symbols.count = 0;
    bool ok = runner_start(&recorder->runner, key.unit, key.padding) && fill_record(recorder, key);
    for (size_t i = 0; i < record->text_count; i++) {
        recorder->texts[i] = buffer_span(&recorder->buffers[i]);
        ok = ok && !recorder->buffers[i].failed;
    }
    record->lost = (LostList){recorder->lost.items, recorder->lost.count};
    record->symbols = (Symbols){recorder->symbols.items, recorder->symbols.count};
    record->joins = recorder->runner.decoder.outer;
    return ok ? record : NULL;
}

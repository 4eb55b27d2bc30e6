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
    buffer_free(&recorder->record);
}

static size_t begin_field(Buffer *record) {
    buffer_add(record, (Span){"\0\0\0", sizeof(uint32_t)});
    return record->size;
}

static void end_field(Buffer *record, size_t start) {
    uint32_t size = (uint32_t)(record->size - start);
    record->failed |= size != record->size - start;
    if (!record->failed) {
        memcpy(record->data + start - sizeof size, &size, sizeof size);
    }
}

/* Returns the number of tokens. */
static size_t add_text(Buffer *record, CharacterSpan text, char inside) {
    size_t start = begin_field(record);
    size_t tokens = characters_encode(text, inside, record);
    end_field(record, start);
    return tokens;
}

static bool keep_text(const Runner *runner, Characters *copy) {
    copy->count = 0;
    return characters_add(copy, runner_text(runner));
}

/* Appends the characters of `before` that lie between the separators around a token, and a space.
   `*cursor` saves searching from the start for each token. */
static bool spell_token(Recorder *recorder, CharacterSpan text, size_t first, size_t end,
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
        if (end > first && !spell_token(recorder, text, first, end, &cursor)) {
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
    add_text(&recorder->record, characters_span(&recorder->spelling), ' ');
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

static void add_losses(Recorder *recorder, Span unit) {
    Runner *runner = &recorder->runner;
    SplitSearch search = {.text = runner_text(runner)};
    Span rest = unit;
    Span word = span_slice(unit, 0, 0);
    size_t start = begin_field(&recorder->record);
    array_sort(runner->losses.items, runner->losses.count, sizeof(Loss), compare_losses);
    for (size_t i = 0; i < runner->losses.count; i++) {
        const Loss *loss = &runner->losses.items[i];
        if (i && loss[-1].source == loss->source) {
            continue;
        }
        while (rest.size && word.data + word.size <= unit.data + loss->source) {
            next_word(&rest, &word);
        }
        RecordedLoss recorded = {loss->codepoint, (uint32_t)(word.data - unit.data),
                                 (uint32_t)word.size, loss->stage,
                                 splits_word(&search, loss->source)};
        buffer_add(&recorder->record, (Span){(const char *)&recorded, sizeof recorded});
    }
    end_field(&recorder->record, start);
}

static bool record_reference(Recorder *recorder, bool with_forms) {
    Runner *runner = &recorder->runner;
    Buffer *record = &recorder->record;
    const Steps *steps = &runner->profile->reference;
    RunMode mode = {.fallbacks = &runner->profile->reference_fallbacks};
    size_t mark = steps_before_matching(steps);
    if ((with_forms && !keep_text(runner, &recorder->before)) ||
        !runner_run(runner, steps, 0, mark, mode) ||
        (with_forms && !keep_text(runner, &recorder->matching)) ||
        !runner_run(runner, steps, mark, steps->count, mode)) {
        return false;
    }
    size_t tokens = add_text(record, runner_text(runner), ' ');
    if (!with_forms) {
        return true;
    }
    /* Where the later steps add or remove a token, the folded text is its own matching form. */
    size_t start = record->size;
    if (add_text(record, characters_span(&recorder->matching), '\t') != tokens) {
        record->size = start;
        add_text(record, runner_text(runner), '\t');
    }
    return add_spelling(recorder, steps);
}

static bool record_stages(Recorder *recorder, Request request) {
    Runner *runner = &recorder->runner;
    const Profile *profile = runner->profile;
    size_t last = profile->info.stage_count - 1;
    bool with_spelling = request == REQUEST_HYPOTHESIS_WHOLE;
    for (size_t stage = 0; stage <= last; stage++) {
        const Steps *steps = &profile->stages[stage];
        RunMode mode = {&profile->hypothesis_fallbacks, (uint8_t)stage, false, false};
        if ((with_spelling && stage == last && !keep_text(runner, &recorder->before)) ||
            !runner_run(runner, steps, 0, steps->count, mode)) {
            return false;
        }
        add_text(&recorder->record, runner_text(runner), ' ');
    }
    return !with_spelling || add_spelling(recorder, &profile->stages[last]);
}

static void add_symbol(Buffer *record, const Character *character, uint8_t kind, uint32_t source) {
    uint32_t value = character->value == ' ' ? character->origin : character->value;
    Symbol symbol = {kind, kind <= SYMBOL_UNMAPPED ? value : 0,
                     symbol_is_lost(kind) ? character->origin : 0, source};
    buffer_add(record, (Span){(const char *)&symbol, sizeof symbol});
}

static bool is_lone_space(const Character *in_group) {
    return in_group->kind == CHARACTER_UNMAPPED_SPACE && in_group[-1].kind >= CHARACTER_OPEN &&
           in_group[1].kind >= CHARACTER_OPEN;
}

/* Adds the group that opens at `group`, and returns the place of its closing bracket. A group
   cannot hold a space, so a reading that is only an unmapped one is left empty, and the space
   follows the group. */
static const Character *add_group(Buffer *record, const Character *group) {
    const Character *close = group;
    const Character *space = NULL;
    bool has_letters = false;
    while ((++close)->kind != CHARACTER_CLOSE) {
        space = is_lone_space(close) ? close : space;
        has_letters |= close->kind == CHARACTER_LETTER;
    }
    for (const Character *at = group; at <= close && (has_letters || !space); at++) {
        if (at->kind != CHARACTER_SEPARATOR && !is_lone_space(at)) {
            add_symbol(record, at,
                       at->kind == CHARACTER_UNMAPPED_SPACE ? SYMBOL_UNMAPPED : at->kind,
                       group->source);
        }
    }
    if (space) {
        add_symbol(record, space, SYMBOL_UNMAPPED_SPACE, group->source);
    }
    return close;
}

static void add_symbols(Recorder *recorder) {
    CharacterSpan text = runner_text(&recorder->runner);
    size_t start = begin_field(&recorder->record);
    for (const Character *at = text.items; at < text.items + text.count; at++) {
        if (at->kind == CHARACTER_OPEN) {
            at = add_group(&recorder->record, at);
        } else {
            add_symbol(&recorder->record, at, at->kind, at->source);
        }
    }
    end_field(&recorder->record, start);
}

bool record_unit(Recorder *recorder, Request request, Span unit, unsigned padding) {
    Runner *runner = &recorder->runner;
    const Profile *profile = runner->profile;
    buffer_clear(&recorder->record);
    if (!runner_start(runner, unit, padding)) {
        return false;
    }
    bool ok = false;
    if (request == REQUEST_READING_SYMBOLS) {
        ok = runner_run(runner, &profile->readings, 0, profile->readings.count,
                        (RunMode){&profile->hypothesis_fallbacks, 0, true, false});
    } else if (request == REQUEST_REFERENCE_SYMBOLS) {
        ok = runner_run(runner, &profile->reference, 0, profile->reference.count,
                        (RunMode){.fallbacks = &profile->reference_fallbacks});
    } else if (request <= REQUEST_REFERENCE_FORMS) {
        ok = record_reference(recorder, request == REQUEST_REFERENCE_FORMS);
    } else {
        ok = record_stages(recorder, request);
    }
    if (ok && request < REQUEST_READING_SYMBOLS) {
        add_losses(recorder, unit);
    }
    if (ok && request >= REQUEST_HYPOTHESIS_WHOLE) {
        add_symbols(recorder);
    }
    if (ok && request == REQUEST_HYPOTHESIS_WHOLE && profile->weights.joins_words) {
        buffer_add(&recorder->record,
                   (Span){(const char *)&runner->decoder.outer, sizeof(JoinCosts)});
    }
    return ok && !recorder->record.failed;
}

/* Building a lattice of readings, and finding a spelling in one. */
#include "spelling/readings.h"

bool reading_add(const Choice *choice, size_t reading, Characters *out) {
    Pattern letters = choice->rule->readings[reading];
    if (!ARRAY_RESERVE(*out, out->count + letters.count)) {
        return false;
    }
    for (size_t i = 0; i < letters.count; i++) {
        out->items[out->count++] = character_made(&choice->from, letters.items[i].value);
    }
    return true;
}

static bool add_bracket(const Choice *choice, CharacterKind kind, Characters *out) {
    return ARRAY_PUSH(*out, (Character){.source = choice->from.source, .kind = (uint8_t)kind});
}

static bool add_group(const Choice *choice, Characters *out) {
    for (size_t i = 0; i < choice->rule->reading_count; i++) {
        if (!add_bracket(choice, i ? CHARACTER_OR : CHARACTER_OPEN, out) ||
            !reading_add(choice, i, out)) {
            return false;
        }
    }
    return add_bracket(choice, CHARACTER_CLOSE, out);
}

bool readings_spread(const TableRun *run, Characters *out) {
    bool in_group = false;
    size_t at = 0;
    out->count = 0;
    for (size_t i = 0; i <= run->choices.count; i++) {
        const Choice *choice = i < run->choices.count ? &run->choices.items[i] : NULL;
        for (; at < (choice ? choice->start : run->text.count); at++) {
            uint8_t kind = run->text.items[at].kind;
            in_group = kind == CHARACTER_OPEN || (in_group && kind != CHARACTER_CLOSE);
            if (!ARRAY_PUSH(*out, run->text.items[at])) {
                return false;
            }
        }
        if (choice && !in_group) {
            at += choice->rule->readings[0].count;
            if (!add_group(choice, out)) {
                return false;
            }
        }
    }
    return true;
}

/* Where the reading that starts at `at` ends, or with CHARACTER_CLOSE its group. */
static size_t next_bracket(CharacterSpan lattice, size_t at, CharacterKind least) {
    while (at < lattice.count && lattice.items[at].kind < least) {
        at++;
    }
    return at;
}

/* False when no position is left. */
static bool walk_characters(Walker walker, CharacterSpan lattice, size_t at, size_t end) {
    bool alive = true;
    for (bool in_group = false; alive && at < end; at++) {
        const Character *character = &lattice.items[at];
        if (character->kind < CHARACTER_OPEN) {
            alive = walk_letter(walker, character->value) || in_group;
        } else {
            alive = walk_bracket(walker, character->kind);
            in_group = character->kind != CHARACTER_CLOSE;
        }
    }
    return alive;
}

/* Whether the reading from `first` up to `end`, and all that follows `group_end`, spell the path's
   letters after the first `done`. */
static bool spells_rest(ReadingPath *path, size_t done, CharacterSpan lattice, size_t first,
                        size_t end, size_t group_end) {
    Sequence rest = {path->letters.items + done, path->letters.count - done};
    Walker walker = walker_start(rest, UNKNOWN_ABSENT, path->sets.items, walker_room(rest.count));
    return walk_characters(walker, lattice, first, end) &&
           walk_characters(walker, lattice, group_end, lattice.count) &&
           walker_holds(walker, rest.count);
}

bool readings_find(CharacterSpan lattice, CharacterSpan word, ReadingPath *path, bool *found) {
    if (!ARRAY_RESERVE(path->letters, word.count) || !ARRAY_RESERVE(path->taken, lattice.count) ||
        !ARRAY_RESERVE(path->sets, walker_room(word.count))) {
        return false;
    }
    for (size_t i = 0; i < word.count; i++) {
        path->letters.items[i] = word.items[i].value;
    }
    path->letters.count = word.count;
    path->taken.count = 0;
    *found = spells_rest(path, 0, lattice, 0, 0, 0);
    for (size_t at = 0, done = 0; *found && at < lattice.count;) {
        if (lattice.items[at++].kind != CHARACTER_OPEN) {
            done++;
            continue;
        }
        size_t group_end = next_bracket(lattice, at, CHARACTER_CLOSE) + 1;
        size_t end = next_bracket(lattice, at, CHARACTER_OR);
        uint8_t reading = 0;
        for (; end + 1 < group_end && !spells_rest(path, done, lattice, at, end, group_end);
             reading++) {
            at = end + 1;
            end = next_bracket(lattice, at, CHARACTER_OR);
        }
        path->taken.items[path->taken.count++] = reading;
        done += end - at;
        at = group_end;
    }
    return true;
}

void reading_path_free(ReadingPath *path) {
    free(path->taken.items);
    free(path->letters.items);
    free(path->sets.items);
}

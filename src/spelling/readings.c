/* Building a lattice of readings, and finding a spelling in one. */
#include "spelling/readings.h"

enum { NO_PATH = UINT8_MAX };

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

/* Cuts the lattice into parts, each a group or one character. */
static bool find_parts(CharacterSpan lattice, ReadingPath *path) {
    bool in_group = false;
    path->starts.count = 0;
    for (size_t at = 0; at < lattice.count; at++) {
        if (!in_group && !ARRAY_PUSH(path->starts, at)) {
            return false;
        }
        uint8_t kind = lattice.items[at].kind;
        in_group = kind == CHARACTER_OPEN || (in_group && kind != CHARACTER_CLOSE);
    }
    return ARRAY_PUSH(path->starts, lattice.count);
}

/* The first reading of a part that spells the word from `*at` up to a place from which `rest` has
   a path. Moves `*at` there. */
static uint8_t first_fit(CharacterSpan part, CharacterSpan word, const uint8_t *rest, size_t *at) {
    bool is_group = part.items[0].kind == CHARACTER_OPEN;
    uint8_t reading = 0;
    size_t end = *at;
    bool fits = true;
    for (size_t i = is_group; i < part.count + !is_group; i++) {
        if (i < part.count && part.items[i].kind < CHARACTER_OPEN) {
            fits = fits && end < word.count && word.items[end++].value == part.items[i].value;
        } else if (fits && rest[end] != NO_PATH) {
            *at = end;
            return reading;
        } else {
            reading++;
            end = *at;
            fits = true;
        }
    }
    return NO_PATH;
}

static CharacterSpan part_at(CharacterSpan lattice, const ReadingPath *path, size_t part) {
    const size_t *starts = path->starts.items;
    return (CharacterSpan){lattice.items + starts[part], starts[part + 1] - starts[part]};
}

bool readings_find(CharacterSpan lattice, CharacterSpan word, ReadingPath *path, bool *found) {
    size_t width = word.count + 1;
    if (!find_parts(lattice, path) || !ARRAY_RESERVE(path->best, path->starts.count * width)) {
        return false;
    }
    size_t parts = path->starts.count - 1;
    uint8_t *best = path->best.items;
    memset(best + parts * width, NO_PATH, width);
    best[parts * width + word.count] = 0;
    for (size_t part = parts; part-- > 0;) {
        for (size_t from = 0; from < width; from++) {
            size_t at = from;
            best[part * width + from] =
                first_fit(part_at(lattice, path, part), word, best + (part + 1) * width, &at);
        }
    }
    *found = best[0] != NO_PATH;
    path->taken.count = 0;
    for (size_t part = 0, at = 0; *found && part < parts; part++) {
        CharacterSpan piece = part_at(lattice, path, part);
        uint8_t reading = first_fit(piece, word, best + (part + 1) * width, &at);
        if (piece.items[0].kind == CHARACTER_OPEN && !ARRAY_PUSH(path->taken, reading)) {
            return false;
        }
    }
    return true;
}

void reading_path_free(ReadingPath *path) {
    free(path->taken.items);
    free(path->best.items);
    free(path->starts.items);
}

/* Pairing the files, characters, systems and stages of two summaries. */
#include "score/changes.h"

static const char *hash_of_file(const ProfileSummary *profile, const char *name) {
    for (size_t i = 0; i < profile->file_count; i++) {
        if (strcmp(profile->files[i].name, name) == 0) {
            return profile->files[i].hash.hex;
        }
    }
    return NULL;
}

/* This and the next three take what the earlier side has, and then what only the later has. */
static bool pair_files(Changes *changes) {
    bool ok = true;
    for (size_t side = 0; side < 2; side++) {
        const ProfileSummary *profile = &changes->sides[side]->profile;
        for (size_t i = 0; ok && i < profile->file_count; i++) {
            const char *name = profile->files[i].name;
            FileChange file = {name,
                               {hash_of_file(&changes->sides[0]->profile, name),
                                hash_of_file(&changes->sides[1]->profile, name)}};
            ok = (side && file.hashes[0]) ||
                 span_equal(span_of(file.hashes[0]), span_of(file.hashes[1])) ||
                 ARRAY_PUSH(changes->files, file);
        }
    }
    return ok;
}

static double count_of_character(const UnmappedLog *log, uint32_t codepoint) {
    for (size_t i = 0; i < log->entries.count; i++) {
        if (log->entries.items[i].codepoint == codepoint) {
            return (double)log->entries.items[i].count;
        }
    }
    return 0;
}

static bool pair_characters(const TranscriptSummary *before, const TranscriptSummary *after,
                            UnmappedChange *change) {
    const UnmappedLog *logs[] = {&before->unmapped, &after->unmapped};
    change->total = (Shift){(double)logs[0]->total, (double)logs[1]->total};
    bool ok = true;
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; ok && i < logs[side]->entries.count; i++) {
            uint32_t codepoint = logs[side]->entries.items[i].codepoint;
            Shift count = {count_of_character(logs[0], codepoint),
                           count_of_character(logs[1], codepoint)};
            ok = (side && count.before > 0) || count.before == count.after ||
                 ARRAY_PUSH(change->characters, (CharacterChange){codepoint, count});
        }
    }
    return ok;
}

static const Score *stage_named(const SystemSummary *system, const char *name) {
    for (size_t i = 0; i < system->stage_count; i++) {
        if (strcmp(system->stages[i].score.name, name) == 0) {
            return &system->stages[i].score;
        }
    }
    return NULL;
}

static bool pair_stages(SystemChange *change) {
    bool ok = true;
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; ok && i < change->sides[side]->stage_count; i++) {
            const char *name = change->sides[side]->stages[i].score.name;
            StageChange stage = {
                name, {stage_named(change->sides[0], name), stage_named(change->sides[1], name)}};
            ok = (side && stage.sides[0]) || ARRAY_PUSH(change->stages, stage);
        }
    }
    return ok;
}

static bool add_system(Changes *changes, const SystemSummary *before, const SystemSummary *after) {
    SystemChange fresh = {
        .sides = {before, after},
        .headline.sides = {&headline_of(before)->score, &headline_of(after)->score}};
    if (!ARRAY_PUSH(changes->systems, fresh)) {
        return false;
    }
    SystemChange *change = &changes->systems.items[changes->systems.count - 1];
    return pair_stages(change) &&
           pair_characters(&before->transcript, &after->transcript, &change->unmapped);
}

static const SystemSummary *system_named(const Summary *summary, const char *name) {
    for (size_t i = 0; i < summary->system_count; i++) {
        if (strcmp(summary->systems[i].name, name) == 0) {
            return &summary->systems[i];
        }
    }
    return NULL;
}

static bool pair_systems(Changes *changes) {
    const Summary *const *sides = changes->sides;
    if (sides[0]->system_count == 1 && sides[1]->system_count == 1) {
        return add_system(changes, sides[0]->systems, sides[1]->systems);
    }
    bool ok = true;
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; ok && i < sides[side]->system_count; i++) {
            const SystemSummary *system = &sides[side]->systems[i];
            const SystemSummary *other = system_named(sides[1 - side], system->name);
            ok = other ? side || add_system(changes, system, other)
                       : ARRAY_PUSH(changes->unpaired, (UnpairedSystem){system->name, side == 1});
        }
    }
    return ok;
}

bool changes_find(const Summary *before, const Summary *after, Changes *changes) {
    const ReferenceSummary *a = &before->reference;
    const ReferenceSummary *b = &after->reference;
    *changes = (Changes){.sides = {before, after},
                         .segments = {(double)a->segments, (double)b->segments},
                         .words = {(double)a->words, (double)b->words},
                         .chars = {(double)a->chars, (double)b->chars}};
    return pair_files(changes) &&
           pair_characters(&a->transcript, &b->transcript, &changes->unmapped) &&
           pair_systems(changes);
}

static double distance(const MovedSegment *move) {
    return fabs(fmax(move->errors.after, 0) - fmax(move->errors.before, 0));
}

static int furthest_first(const void *first, const void *second) {
    const MovedSegment *a = first;
    const MovedSegment *b = second;
    if (distance(a) != distance(b)) {
        return distance(a) > distance(b) ? -1 : 1;
    }
    return a->order < b->order ? -1 : 1;
}

void changes_keep_moved(SystemChange *system) {
    size_t kept = 0;
    for (size_t i = 0; i < system->moved.count; i++) {
        MovedSegment move = system->moved.items[i];
        system->better += move.errors.after < move.errors.before;
        system->worse += move.errors.after > move.errors.before;
        if (move.words.before != move.words.after || move.errors.before != move.errors.after ||
            move.char_errors.before != move.char_errors.after) {
            move.order = i;
            system->moved.items[kept++] = move;
        }
    }
    system->moved.count = kept;
    array_sort(system->moved.items, kept, sizeof(MovedSegment), furthest_first);
}

void changes_free(Changes *changes) {
    for (size_t i = 0; i < changes->systems.count; i++) {
        free(changes->systems.items[i].stages.items);
        free(changes->systems.items[i].unmapped.characters.items);
        free(changes->systems.items[i].moved.items);
    }
    free(changes->files.items);
    free(changes->unmapped.characters.items);
    free(changes->systems.items);
    free(changes->unpaired.items);
}

static double figure_of(const Score *score, size_t rate, TotalFigure figure) {
    return score ? totals_figure(tally_totals(&score->tally, rate), figure) : (double)NAN;
}

Shift shift_of_totals(const StageChange *stage, size_t rate, TotalFigure figure) {
    return (Shift){figure_of(stage->sides[0], rate, figure),
                   figure_of(stage->sides[1], rate, figure)};
}

static double errors_of(const Score *score, Cause cause) {
    return score && score->attributed ? (double)score->tally.causes[cause] : (double)NAN;
}

Shift shift_of_cause(const StageChange *stage, Cause cause) {
    return (Shift){errors_of(stage->sides[0], cause), errors_of(stage->sides[1], cause)};
}

const char *const OWN_SCRIPT_NAMES[] = {"low", "high", "rate"};

static double own_script_figure(const OwnScript *own, size_t figure) {
    return (double[]){own->low, own->high, own->measured.rate}[figure];
}

Shift shift_of_own_script(const SystemChange *system, size_t figure) {
    return (Shift){own_script_figure(&system->sides[0]->own_script, figure),
                   own_script_figure(&system->sides[1]->own_script, figure)};
}

/* Two summaries, and each segment's row in both copies of segments.csv. */
#include "results/compare.h"

#include "results/stored_summary.h"

static void take_row(const StoredRows *rows, size_t side, MovedSegment *move) {
    move->ref[side] = stored_text(rows, "ref");
    move->hyp[side] = stored_text(rows, "hyp");
    *(side ? &move->words.after : &move->words.before) = stored_number(rows, "words");
    *(side ? &move->errors.after : &move->errors.before) = stored_number(rows, "word_sub") +
                                                           stored_number(rows, "word_del") +
                                                           stored_number(rows, "word_ins");
    *(side ? &move->char_errors.after : &move->char_errors.before) =
        stored_number(rows, "char_sub") + stored_number(rows, "char_del") +
        stored_number(rows, "char_ins");
}

/* `ids` numbers the system's `moved`. False when memory runs out. */
static bool add_row(const StoredRows *rows, size_t side, SystemChange *system, Dictionary *ids) {
    if (!span_is(stored_text(rows, "system"), system->sides[side]->name) ||
        !span_is(stored_text(rows, "stage"), system->headline.sides[side]->name)) {
        return true;
    }
    MovedSegment fresh = {.id = stored_text(rows, "id"),
                          .words = {NAN, NAN},
                          .errors = {NAN, NAN},
                          .char_errors = {NAN, NAN}};
    uint32_t number = dictionary_add(ids, fresh.id);
    if (number == NOT_FOUND ||
        (number >= system->moved.count && !ARRAY_PUSH(system->moved, fresh))) {
        return false;
    }
    take_row(rows, side, &system->moved.items[number]);
    return true;
}

static bool find_moves(ComparedFolders *compared, Error *error) {
    Changes *changes = &compared->changes;
    Dictionary *ids = array_new(changes->systems.count, sizeof *ids);
    bool ok = ids || fail_memory(error);
    for (size_t side = 0; ok && side < 2; side++) {
        StoredRows *rows = &compared->rows[side];
        ok = stored_results_rows(&compared->folders[side], SEGMENTS_FILE, rows, error);
        while (ok && stored_rows_has_row(rows) && (ok = stored_rows_next(rows, error))) {
            for (size_t i = 0; ok && i < changes->systems.count; i++) {
                ok = add_row(rows, side, &changes->systems.items[i], &ids[i]) || fail_memory(error);
            }
        }
    }
    for (size_t i = 0; ids && i < changes->systems.count; i++) {
        changes_keep_moved(&changes->systems.items[i]);
        dictionary_free(&ids[i]);
    }
    free(ids);
    return ok;
}

static bool open_side(const char *folder, size_t side, ComparedFolders *compared, Error *error) {
    StoredResults *stored = &compared->folders[side];
    return stored_results_open(folder, stored, error) &&
           stored_results_check(stored, SUMMARY_FILE, error) &&
           stored_results_check(stored, SEGMENTS_FILE, error) &&
           stored_results_summary(stored, &compared->summaries[side], error);
}

bool compare_folders(const char *before, const char *after, ComparedFolders *compared,
                     Error *error) {
    return open_side(before, 0, compared, error) && open_side(after, 1, compared, error) &&
           (changes_find(&compared->summaries[0], &compared->summaries[1], &compared->changes) ||
            fail_memory(error)) &&
           find_moves(compared, error);
}

void compared_folders_free(ComparedFolders *compared) {
    changes_free(&compared->changes);
    for (size_t side = 0; side < 2; side++) {
        stored_rows_free(&compared->rows[side]);
        summary_free(&compared->summaries[side]);
        stored_results_free(&compared->folders[side]);
    }
}

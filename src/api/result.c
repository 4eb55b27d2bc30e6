/* Filling and reading the results of a kept scorer. */
#include "api/result.h"

_Static_assert(OF_WORDS == (int)FIELD_WORDS && OF_CHARS == (int)FIELD_CHARS &&
                   OF_ERRORS_UNMAPPED == (int)FIELD_CAUSES && OF_HYP_AS_GIVEN + 1 == FIELD_COUNT &&
                   OF_REAL == (int)VALUE_REAL,
               "the public fields are the columns of segments.csv");

void result_free(of_result *result) {
    arena_free(&result->arena);
    *result = (of_result){0};
}

static bool copy_steps(of_result *result, const SegmentResult *segment) {
    Arena *arena = &result->arena;
    bool ok =
        (result->steps = arena_allocate(arena, segment->words.count * sizeof(ResultStep))) != NULL;
    for (size_t i = 0; ok && i < segment->words.count; i++) {
        const AlignedPair *pair = &segment->words.items[i];
        uint8_t cause = segment->causes.items[i];
        ResultStep step = {{EDIT_NAMES[pair->edit], arena_copy(arena, pair->reference),
                            arena_copy(arena, pair->hypothesis),
                            cause == CAUSE_NONE ? NULL : CAUSE_NAMES[cause]}};
        result->steps[result->step_count++] = step;
        ok = step.parts[OF_STEP_REF] && step.parts[OF_STEP_HYP];
    }
    return ok;
}

bool result_fill(of_result *result, const SegmentRow *row, const SegmentResult *segment,
                 Error *error) {
    result_free(result);
    result->row = *row;
    bool ok = !segment || copy_steps(result, segment);
    for (size_t field = 0; ok && field < FIELD_COUNT; field++) {
        Span *text = &result->row.cells[field].text;
        ok = SEGMENT_FIELDS[field].type != VALUE_TEXT || !text->data ||
             arena_keep(&result->arena, text);
    }
    return ok || fail_memory(error);
}

const char *of_field_name(of_field field) {
    return (size_t)field < FIELD_COUNT ? SEGMENT_FIELDS[field].name : NULL;
}

of_field_type of_field_type_of(of_field field) {
    return of_field_name(field) ? (of_field_type)SEGMENT_FIELDS[field].type : OF_TEXT;
}

double of_result_number(const of_result *result, of_field field) {
    return result && of_field_type_of(field) != OF_TEXT ? result->row.cells[field].number
                                                        : (double)NAN;
}

const char *of_result_text(const of_result *result, of_field field) {
    return result && of_field_name(field) && of_field_type_of(field) == OF_TEXT
               ? result->row.cells[field].text.data
               : NULL;
}

size_t of_result_step_count(const of_result *result) {
    return result ? result->step_count : 0;
}

const char *of_result_step(const of_result *result, size_t index, of_step_part part) {
    return index < of_result_step_count(result) && (size_t)part <= OF_STEP_CAUSE
               ? result->steps[index].parts[part]
               : NULL;
}

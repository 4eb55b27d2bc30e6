/* Keeping doubts until the command can weigh them. */
#include "api/doubts.h"

void question_restart(Error *copy, const Error *question) {
    error_set(copy, question->status, question->file, question->line, "%s", question->message);
}

const char *without_side(const char *option) {
    bool sided = strncmp(option, "ref-", 4) == 0 || strncmp(option, "hyp-", 4) == 0;
    return option + (sided ? 4 : 0);
}

static void ask_of_both_sides(Error *question) {
    Error sided = *question;
    question_restart(question, &sided);
    for (size_t i = 0; i < sided.choice_count; i++) {
        ErrorChoice choice = error_choice(&sided, i);
        error_offer(question, without_side(choice.option), span_of(choice.value), "%s",
                    choice.sample);
    }
}

static bool has_choice(const Error *question, ErrorChoice choice) {
    for (size_t i = 0; i < question->choice_count; i++) {
        ErrorChoice own = error_choice(question, i);
        if (strcmp(without_side(own.option), without_side(choice.option)) == 0 &&
            strcmp(own.value, choice.value) == 0) {
            return true;
        }
    }
    return false;
}

/* In any order, and perhaps each for its own side. */
static bool have_same_choices(const Error *a, const Error *b) {
    bool same = a->choice_count == b->choice_count;
    for (size_t i = 0; same && i < a->choice_count; i++) {
        same = has_choice(b, error_choice(a, i));
    }
    return same;
}

void doubts_add(Doubts *doubts, const Doubt *doubt) {
    for (size_t i = 0; i < doubts->list.count; i++) {
        Doubt *known = &doubts->list.items[i];
        bool same_input = known->argument == doubt->argument;
        bool both_sides = !known->argument && !same_input && doubt->argument != NO_ARGUMENT &&
                          doubt->question.choice_count;
        if ((same_input || both_sides) && have_same_choices(&known->question, &doubt->question)) {
            known->words += size_min(doubt->words, SIZE_MAX - known->words);
            if (both_sides) {
                ask_of_both_sides(&known->question);
            }
            return;
        }
    }
    doubts->failed |= !ARRAY_PUSH(doubts->list, *doubt);
}

void doubts_free(Doubts *doubts) {
    free(doubts->list.items);
    *doubts = (Doubts){0};
}

bool doubts_refuse(Doubts *doubts, size_t reference_words, Error *error) {
    bool ok = !doubts->failed || fail_memory(error);
    for (size_t i = 0; ok && i < doubts->list.count; i++) {
        const Doubt *doubt = &doubts->list.items[i];
        if (!doubt->only_if_better && doubt_matters(doubt, reference_words)) {
            *error = doubt->question;
            ok = false;
        }
    }
    doubts_free(doubts);
    return ok;
}

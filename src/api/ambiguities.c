/* Keeping ambiguities until the command can weigh them. */
#include "api/ambiguities.h"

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

void ambiguities_add(Ambiguities *ambiguities, const Ambiguity *ambiguity) {
    for (size_t i = 0; i < ambiguities->list.count; i++) {
        Ambiguity *known = &ambiguities->list.items[i];
        bool same_input = known->argument == ambiguity->argument;
        bool both_sides = !known->argument && !same_input && ambiguity->argument != NO_ARGUMENT &&
                          ambiguity->question.choice_count;
        if ((same_input || both_sides) &&
            have_same_choices(&known->question, &ambiguity->question)) {
            known->words += size_min(ambiguity->words, SIZE_MAX - known->words);
            if (both_sides) {
                ask_of_both_sides(&known->question);
            }
            return;
        }
    }
    ambiguities->failed |= !ARRAY_PUSH(ambiguities->list, *ambiguity);
}

void ambiguities_free(Ambiguities *ambiguities) {
    free(ambiguities->list.items);
    *ambiguities = (Ambiguities){0};
}

bool ambiguities_refuse(Ambiguities *ambiguities, size_t reference_words, Error *error) {
    bool ok = !ambiguities->failed || fail_memory(error);
    for (size_t i = 0; ok && i < ambiguities->list.count; i++) {
        const Ambiguity *ambiguity = &ambiguities->list.items[i];
        if (!ambiguity->only_if_better && ambiguity_matters(ambiguity, reference_words)) {
            *error = ambiguity->question;
            ok = false;
        }
    }
    ambiguities_free(ambiguities);
    return ok;
}

/* Keeps one scorer for several batches, and prints the WER and the word errors of each.
   It is both C and C++. */
#include <orthofold.h>
#include <stdio.h>

static void show_errors(const of_result *segment) {
    for (size_t i = 0; i < of_result_step_count(segment); i++) {
        const char *cause = of_result_step(segment, i, OF_STEP_CAUSE);
        if (cause) {
            printf("  %s: %s '%s' '%s', %s\n", of_result_text(segment, OF_ID),
                   of_result_step(segment, i, OF_STEP_EDIT),
                   of_result_step(segment, i, OF_STEP_REF), of_result_step(segment, i, OF_STEP_HYP),
                   cause);
        }
    }
}

static of_status score_batch(of_scorer *scorer, size_t count, const char *const *references,
                             const char *const *hypotheses, of_error **error) {
    of_status status = of_scorer_run(scorer, count, references, hypotheses, OF_CAUSES, error);
    if (status == OF_OK) {
        printf("WER %.2f\n", of_result_number(of_scorer_total(scorer), OF_WER));
    }
    for (size_t i = 0; status == OF_OK && i < of_scorer_segment_count(scorer); i++) {
        const of_result *segment = NULL;
        status = of_scorer_segment(scorer, i, &segment, error);
        if (status == OF_OK) {
            show_errors(segment);
        }
    }
    return status;
}

int main(void) {
    const char *references[] = {"Dobar dan.", "Kako ste danas?"};
    const char *epochs[][2] = {{"добар дан", "како си данас"}, {"добар дан", "како сте данас"}};
    of_options *options = of_options_new();
    if (!options) {
        fputs("out of memory\n", stderr);
        return 1;
    }
    of_error *error = NULL;
    of_scorer *scorer = NULL;
    of_status status = of_options_set(options, "profile", "sr", &error);
    if (status == OF_OK) {
        status = of_scorer_new(options, &scorer, &error);
    }
    of_options_free(options);

    for (size_t i = 0; status == OF_OK && i < 2; i++) {
        status = score_batch(scorer, 2, references, epochs[i], &error);
    }
    if (status != OF_OK) {
        fprintf(stderr, "%s\n", of_error_message(error));
    }
    of_error_free(error);
    of_scorer_free(scorer);
    return status == OF_OK ? 0 : 1;
}

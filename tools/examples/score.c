/* Scores two sentences from memory, or the files on the command line, and prints the result:
     score [REF HYP...]
   It is both C and C++. */
#include <orthofold.h>
#include <stdio.h>

static void show_warning(void *context, const char *message) {
    fprintf((FILE *)context, "warning: %s\n", message);
}

static of_status add_sentences(of_options *options, of_error **error) {
    const char *ids[] = {"u1", "u2"};
    const char *reference[] = {"Dobar dan.", "Kako ste danas?"};
    const char *hypothesis[] = {"добар дан", "како си данас"};
    of_status status = of_options_set(options, "profile", "sr", error);
    if (status == OF_OK) {
        status = of_options_add_segments(options, "reference", 2, ids, reference, NULL, error);
    }
    if (status == OF_OK) {
        status = of_options_add_segments(options, "my-system", 2, ids, hypothesis, NULL, error);
    }
    return status;
}

static void show_error(const of_error *error) {
    if (of_error_file(error)) {
        fprintf(stderr, "%s:%zu: ", of_error_file(error), of_error_line(error));
    }
    fprintf(stderr, "%s\n", of_error_message(error));
}

int main(int count, char **words) {
    of_options *options = of_options_new();
    if (!options) {
        fputs("out of memory\n", stderr);
        return 1;
    }
    of_options_on_warning(options, show_warning, stderr);

    of_error *error = NULL;
    of_status status = count > 1 ? OF_OK : add_sentences(options, &error);
    for (int i = 1; status == OF_OK && i < count; i++) {
        status = of_options_add_argument(options, words[i], &error);
    }
    char *json = NULL;
    if (status == OF_OK) {
        status = of_score(options, &json, &error);
    }
    if (status == OF_OK) {
        fputs(json, stdout);
    } else {
        show_error(error);
    }

    of_free(json);
    of_error_free(error);
    of_options_free(options);
    return status == OF_OK ? 0 : 1;
}

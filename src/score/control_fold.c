/* What is another keyboard's form of a letter in one language is a letter of its own in the next.
   So a language may have a profile of its own, which is known by its expected letters. */
#include "score/control_fold.h"

#include "base/json.h"
#include "table/loader.h"
#include "text/unicode.h"
#include "text/utf8.h"

#define GENERAL_FOLD "own-script"

/* A loan or a slip may bring a few of another language's letters. */
static const double TELLING_SHARE = 0.005;

/* The share of the control's letters that are among `letters`. */
static double share_among(const Scoring *scoring, const char *letters) {
    uint64_t found = 0;
    uint64_t all = 0;
    for (size_t segment = 0; segment < scoring->reference.count; segment++) {
        Span text = system_text(scoring, scoring->control, segment);
        for (size_t at = 0; at < text.size;) {
            uint32_t character = utf8_next(text, &at);
            if (is_letter(character)) {
                all++;
                found += strstr(letters, character_text(character).text) != NULL;
            }
        }
    }
    return ratio(found, all);
}

Profile *control_fold_open(const Scoring *scoring, Error *error) {
    const char *named = scoring->settings.control_fold;
    Shipped file;
    if (named && !shipped_find(named, &file)) {
        fail_input(error, NULL, 0, "the control was folded by %s, which this version lacks", named);
        return NULL;
    }
    Span best = span_of(named ? named : GENERAL_FOLD);
    double best_share = TELLING_SHARE;
    for (size_t cursor = 0; !named && shipped_next(&cursor, &file);) {
        if (file.kind != FILE_PROFILE || !span_starts_with(file.name, GENERAL_FOLD "-")) {
            continue;
        }
        cJSON *value = json_parse(file.content, file.path, 1, error);
        if (!value) {
            return NULL;
        }
        double share = share_among(scoring, json_text(value, "expected_letters"));
        cJSON_Delete(value);
        if (share > best_share) {
            best = file.name;
            best_share = share;
        }
    }
    char *name = span_copy(best);
    Profile *profile = name || fail_memory(error) ? profile_open(name, NULL, error) : NULL;
    free(name);
    return profile;
}

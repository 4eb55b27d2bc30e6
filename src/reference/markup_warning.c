/* A sample decides whether to warn, so that a large reference without markup costs next to nothing.
   Only then is all of it counted and folded again. */
#include "reference/markup_warning.h"

#include "text/markup_signs.h"
#include "text/utf8.h"
#include "text/words.h"

#define SHIPPED_CONVENTIONS "field"

enum { SAMPLE_SEGMENTS = 20000, QUOTED_LENGTH = 40 };

typedef struct {
    const Reference *reference;
    Buffer untagged, spoken, example;
    MarkupSigns signs;
    size_t marked, unintelligible; /* segments */
    size_t words, spoken_words;
} MarkupSurvey;

/* Tags that are dropped anyway are no cause for a warning. */
static bool count_signs(MarkupSurvey *survey, size_t step, Error *error) {
    const Reference *reference = survey->reference;
    survey->signs = (MarkupSigns){0};
    survey->marked = 0;
    for (size_t segment = 0; segment < reference->count; segment += step) {
        Span text = reference_source(reference, segment);
        if (!take_untagged(&text, reference->drop_tags, &survey->untagged, NULL, error)) {
            return false;
        }
        Span sign = markup_signs_add(&survey->signs, text);
        if (sign.size && !survey->marked++) {
            buffer_clear(&survey->example);
            buffer_format(&survey->example, "the first is at '%.*s' in %.*s",
                          SPAN_ARGS(utf8_head(sign, QUOTED_LENGTH)),
                          SPAN_ARGS(utf8_head(reference_id(reference, segment), QUOTED_LENGTH)));
        }
    }
    return buffer_check(&survey->example, error);
}

static bool count_spoken(MarkupSurvey *survey, const Conventions *conventions, Converter *converter,
                         size_t segment, Error *error) {
    const Reference *reference = survey->reference;
    Span written = reference_source(reference, segment);
    ConvertedReference result = {.folded = reference->folded[segment]};
    survey->words += count_words(result.folded);
    if (conventions_apply(conventions, written, &survey->spoken)) {
        survey->unintelligible++;
        return true;
    }
    Span text = buffer_span(&survey->spoken);
    bool ok = buffer_check(&survey->spoken, error) &&
              (span_equal(text, written) ||
               (take_untagged(&text, reference->drop_tags, &survey->untagged, NULL, error) &&
                convert_reference(converter, text, false, &result, error)));
    survey->spoken_words += ok ? count_words(result.folded) : 0;
    return ok;
}

static bool count_words_both_ways(MarkupSurvey *survey, const Profile *profile, Error *error) {
    Conventions *conventions = conventions_open(SHIPPED_CONVENTIONS, error);
    Converter *converter = conventions ? converter_new(profile, error) : NULL;
    bool ok = converter != NULL;
    for (size_t segment = 0; ok && segment < survey->reference->count; segment++) {
        ok = count_spoken(survey, conventions, converter, segment, error);
    }
    converter_free(converter);
    conventions_free(conventions);
    return ok;
}

static bool give_warning(MarkupSurvey *survey, const Listener *listener, Error *error) {
    const Reference *reference = survey->reference;
    size_t signs = markup_signs_total(&survey->signs);
    Buffer effect = {0};
    buffer_format(&effect, "%s --markup " SHIPPED_CONVENTIONS " it has %zu",
                  reference->frozen ? "frozen again with" : "with", survey->spoken_words);
    if (survey->unintelligible) {
        buffer_format(&effect, " and leaves out %zu unintelligible segment%s",
                      survey->unintelligible, plural(survey->unintelligible));
    }
    bool ok = buffer_check(&effect, error);
    if (ok) {
        warn_about(listener, reference->corpus.name, buffer_text(&survey->example),
                   "%zu sign%s of a transcriber's markup in %zu segment%s, scored as speech; the "
                   "reference has %zu word%s, and %s",
                   signs, plural(signs), survey->marked, plural(survey->marked), survey->words,
                   plural(survey->words), buffer_text(&effect));
    }
    buffer_free(&effect);
    return ok;
}

bool warn_of_unread_markup(const Reference *reference, const Profile *profile,
                           const Listener *listener, Error *error) {
    MarkupSurvey survey = {.reference = reference};
    bool ok = count_signs(&survey, reference->count / SAMPLE_SEGMENTS + 1, error) &&
              (!markup_signs_tell(&survey.signs) ||
               (count_signs(&survey, 1, error) && count_words_both_ways(&survey, profile, error) &&
                give_warning(&survey, listener, error)));
    buffer_free(&survey.untagged);
    buffer_free(&survey.spoken);
    buffer_free(&survey.example);
    return ok;
}

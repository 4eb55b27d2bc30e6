/* Choosing conventions. */
#include "api/input.h"

#include "profile/convert.h"
#include "reference/reference.h"
#include "text/neighbours.h"
#include "text/words.h"

/* sclite's options read markup of their own, and count all the rest. */
static bool is_literal(const Settings *settings) {
    ScliteRules rules = settings->counting.sclite;
    return settings->markup ? strcmp(settings->markup, NO_MARKUP) == 0
                            : rules.nist || rules.optional_words;
}

/* A profile says so outright, or by a table that makes a letter of the sign. */
static bool find_angle_letters(const Profile *profile, bool *letters, Error *error) {
    *letters = profile_info(profile)->angles_are_letters;
    if (*letters || !profile_info(profile)->folds) {
        return true;
    }
    Converter *converter = converter_new(profile, error);
    ConvertedReference sign;
    bool ok = converter && convert_reference(converter, span_of("<"), false, &sign, error);
    *letters = ok && is_lettering(character_at(sign.folded, 0));
    converter_free(converter);
    return ok;
}

static bool takes_angles(const Conventions *conventions) {
    for (size_t i = 0; i < conventions->rules.count; i++) {
        if (takes_any_angles(&conventions->rules.items[i])) {
            return true;
        }
    }
    return false;
}

static bool add_tags(Call *call, Conventions **conventions) {
    if (!*conventions) {
        *conventions = conventions_new(call->error);
    }
    return *conventions && conventions_drop_tags(*conventions, call->error);
}

static bool adapt_to_profile(Call *call, Conventions *conventions) {
    const Profile *profile = call->scorer->profile;
    return !conventions || !profile || !takes_angles(conventions) ||
           find_angle_letters(profile, &conventions->angles_are_letters, call->error);
}

static bool open_named(Call *call, Conventions **conventions) {
    const char *name = call->settings.markup;
    const ProfileInfo *info = call->scorer->profile ? profile_info(call->scorer->profile) : NULL;
    *conventions = NULL;
    if (is_literal(&call->settings) || (!name && info && info->literal)) {
        return true;
    }
    *conventions =
        !name && info && info->markup.name
            ? conventions_open_stored("", info->markup.name, info->markup.content, call->error)
            : conventions_open(name ? name : COMMON_MARKUP, call->error);
    return *conventions && call_note_inputs(call, &(*conventions)->loader.paths);
}

bool call_open_conventions(Call *call, Conventions **conventions) {
    return open_named(call, conventions) &&
           (!call->settings.drop_tags || add_tags(call, conventions)) &&
           adapt_to_profile(call, *conventions);
}

static const char *hash_of(const Conventions *conventions) {
    return conventions ? conventions->hash.hex : "";
}

static bool has_tag_rule(const Conventions *conventions) {
    return conventions && (conventions->drops_tags || conventions->old_tags);
}

/* A reference that was frozen when no markup was removed by default takes the default, which the
   hypotheses need, if that changes none of its words. */
static bool adopt_default(Call *call, Reference *reference) {
    Conventions *usual = NULL;
    bool same = false;
    bool ok = open_named(call, &usual);
    if (ok && usual) {
        usual->old_tags = reference->conventions ? reference->conventions->old_tags : TAGS_KEPT;
        ok = adapt_to_profile(call, usual) &&
             reference_keeps_words(reference, usual, &same, call->error);
    }
    if (ok && usual && !same) {
        warn_about(&call->listener, reference->frozen, NULL,
                   "this reference was frozen with tags or comments among its words, so both sides "
                   "are counted as they stand; `orthofold freeze` makes one without them from it");
    }
    conventions_free(same ? reference->conventions : usual);
    reference->conventions = same ? usual : reference->conventions;
    return ok;
}

bool reference_apply_conventions(Call *call, Reference *reference) {
    const Settings *settings = &call->settings;
    const Conventions *stored = reference->conventions;
    bool unsaid = reference->before_default_markup && !hash_of(stored)[0] &&
                  !json_get(reference->options, "nist");
    /* Without --markup and --nist, what it was frozen with stays. */
    bool keeps = strcmp(reference->corpus.format, FORMAT_FROZEN) == 0 && !settings->markup &&
                 !is_literal(settings) && (reference->frozen || !unsaid);
    bool adds_tags = settings->drop_tags && !(reference->frozen && has_tag_rule(stored));
    conventions_free(reference->old_hypothesis_rules);
    reference->old_hypothesis_rules = NULL;
    if (stored) {
        reference->conventions->longest_unintelligible = LONGEST_UNINTELLIGIBLE;
    }
    if (keeps && !adds_tags) {
        return !unsaid || adopt_default(call, reference);
    }
    Conventions *named = keeps ? reference->conventions : NULL;
    TagRule old_tags = stored && !adds_tags ? stored->old_tags : TAGS_KEPT;
    adds_tags |= !keeps && stored && stored->drops_tags;
    bool ok = (keeps || open_named(call, &named)) && (!adds_tags || add_tags(call, &named)) &&
              (named || !old_tags || (named = conventions_new(call->error))) &&
              adapt_to_profile(call, named);
    if (ok && named) {
        named->old_tags = old_tags;
    }
    reference->settled &= !keeps && strcmp(hash_of(named), hash_of(stored)) == 0 &&
                          has_tag_rule(named) == has_tag_rule(stored);
    conventions_free(keeps ? NULL : reference->conventions);
    reference->conventions = named;
    return ok && reference_remove_markup(reference, !reference->settled, call->error);
}

typedef struct {
    size_t words;
    const Segment *segment; /* with the first */
    Span first;
} Bracketed;

/* Counts the words between brackets that stand round whole words, and hold `sign` if it is given.
 */
static void count_bracketed(const Segment *segment, Span text, const char *brackets, char sign,
                            Bracketed *found) {
    for (const char *open = text.size ? memchr(text.data, brackets[0], text.size) : NULL; open;) {
        size_t start = (size_t)(open - text.data);
        const char *close = memchr(open, brackets[1], text.size - start);
        Span inside = {open, close ? (size_t)(close - open) + 1 : 0};
        if (close && !is_word_part(character_before(text, start)) &&
            !is_word_part(character_at(text, start + inside.size)) &&
            (!sign || memchr(inside.data, sign, inside.size))) {
            found->first = found->words ? found->first : inside;
            found->segment = found->words ? found->segment : segment;
            found->words += count_words(inside);
        }
        open = close ? memchr(close, brackets[0], (size_t)(text.data + text.size - close)) : NULL;
    }
}

static Bracketed find_bracketed(const Reference *reference, bool as_written, const char *brackets,
                                char sign) {
    Bracketed found = {0};
    for (size_t segment = 0; segment < reference->count; segment++) {
        count_bracketed(&reference->corpus.segments.items[reference_row(reference, segment)],
                        (as_written ? reference_written : reference_source)(reference, segment),
                        brackets, sign, &found);
    }
    return found;
}

static void ask_about(const Reference *reference, Bracketed found, const char *cause,
                      Error *question) {
    error_set(question, STATUS_BAD_INPUT, corpus_file(&reference->corpus, found.segment->file),
              found.segment->line, "'%.*s' %s", SPAN_ARGS(utf8_head(found.first, 60)), cause);
}

static bool check_choices(Call *call, const Reference *reference) {
    Bracketed found = find_bracketed(reference, false, "{}", '/');
    size_t words = 0;
    for (size_t segment = 0; found.words && segment < reference->count; segment++) {
        words += count_words(reference_source(reference, segment));
    }
    if (!found.words || !ambiguity_matters(&(Ambiguity){.words = found.words}, words)) {
        return true;
    }
    bool folds = profile_info(call->scorer->profile)->folds;
    ask_about(reference, found,
              folds ? "looks like a choice of forms, of which only one was said. Only --nist reads "
                      "choices, under a profile that keeps braces; or keep one form in the "
                      "reference, and give a copy with the others as --also-ref"
                    : "looks like a choice of forms, of which only one was said",
              call->error);
    if (!folds) {
        error_offer(call->error, "nist", span_of(""), "either form is right, as sclite counts");
    }
    error_offer(call->error, "markup", span_of(NO_MARKUP),
                "every form and sign is a word, and so is all other markup");
    return false;
}

/* Transcribers of conversation put overlapping speech in square brackets. That shows when the
   recogniser has the words in them. */
static void note_ambiguous_comments(Call *call, const Reference *reference) {
    Bracketed found = find_bracketed(reference, true, "[]", '\0');
    if (found.words) {
        Ambiguity ambiguity = {.words = found.words, .only_if_better = true};
        ask_about(reference, found,
                  "was taken for a comment, but the hypothesis has words that stand in such "
                  "brackets",
                  &ambiguity.question);
        error_offer(&ambiguity.question, "markup", span_of(COMMON_MARKUP), "they are not speech");
        error_offer(&ambiguity.question, "markup", span_of("overlaps"), "they are speech");
        ambiguities_add(&call->ambiguities, &ambiguity);
    }
}

bool reference_check_brackets(Call *call, const Reference *reference) {
    const Settings *settings = &call->settings;
    const Conventions *conventions = reference->conventions;
    if (!settings->markup && !settings->drop_tags && !reference->frozen && reference->written &&
        !profile_info(call->scorer->profile)->markup.name) {
        note_ambiguous_comments(call, reference);
    }
    /* Freezing settled the matter, unless it was under --nist. */
    bool settled = reference->frozen ? !json_get(reference->options, "nist") ||
                                           (settings->markup && is_literal(settings))
                                     : !conventions && (settings->markup || !is_literal(settings));
    return settings->counting.sclite.nist || settled || check_choices(call, reference);
}

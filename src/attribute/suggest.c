/* Suggestions from the letters of the reference, and from what Unicode says of a character. */
#include "attribute/audit.h"

#include "profile/profile.h"
#include "text/unicode.h"
#include "text/utf8.h"

enum { MAX_VOTES = 3, MAX_LOOKALIKES = 2000 };

typedef struct {
    Audit *audit;
    Label *skeletons; /* of the first of the audit's characters */
    size_t skeleton_count;
    Finding *finding;
    Error *error;
} Suggester;

/* Adds a suggestion with a copy of `text`, unless the finding has the same mapping. */
static bool suggest(const Suggester *suggester, Span text, Suggestion suggestion) {
    Finding *finding = suggester->finding;
    Arena *arena = &suggester->audit->arena;
    for (size_t i = 0; i < finding->suggestions.count; i++) {
        if (span_is(text, finding->suggestions.items[i].text)) {
            return true;
        }
    }
    return ((suggestion.text = arena_copy(arena, text)) &&
            (!suggestion.like || (suggestion.like = arena_copy(arena, span_of(suggestion.like)))) &&
            ARRAY_PUSH(finding->suggestions, suggestion)) ||
           fail_memory(suggester->error);
}

static int most_votes_first(const void *first, const void *second) {
    const Vote *a = first;
    const Vote *b = second;
    if (a->count != b->count) {
        return a->count > b->count ? -1 : 1;
    }
    return a->letter > b->letter ? -1 : 1;
}

static bool suggest_votes(const Suggester *suggester) {
    const Finding *finding = suggester->finding;
    uint64_t total = 0;
    array_sort(finding->votes.items, finding->votes.count, sizeof(Vote), most_votes_first);
    for (size_t i = 0; i < finding->votes.count; i++) {
        total += finding->votes.items[i].count;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < size_min(finding->votes.count, MAX_VOTES); i++) {
        const Vote *vote = &finding->votes.items[i];
        /* A letter that aligns with a space marks a difference in spacing, which is no mapping. */
        ok = (vote->letter == ' ' && is_letter(finding->codepoint)) ||
             suggest(suggester, span_of(character_text(vote->letter).text),
                     (Suggestion){.grounds = GROUNDS_REFERENCE, .count = vote->count, .of = total});
    }
    return ok;
}

/* Suggests the value that the profile gives `like`, if it maps all of it. */
static bool suggest_like(const Suggester *suggester, const char *like, Grounds grounds) {
    const Audit *audit = suggester->audit;
    Buffer value = {0};
    bool ok = !like[0] || convert_letters(audit->profile, audit->is_reference, span_of(like),
                                          &value, suggester->error);
    /* A shape alone is no evidence of a letter's value. */
    uint32_t codepoint = suggester->finding->codepoint;
    bool offered = ok && value.size &&
                   (grounds != GROUNDS_CONFUSABLE || !is_letter(codepoint) ||
                    sound_alike(character_text(codepoint).text, like));
    ok = ok && (!offered || suggest(suggester, buffer_span(&value),
                                    (Suggestion){.grounds = grounds, .like = like}));
    buffer_free(&value);
    return ok;
}

static bool suggest_from_unicode(const Suggester *suggester) {
    uint32_t codepoint = suggester->finding->codepoint;
    Label skeleton = confusable_skeleton(codepoint);
    bool ok = suggest_like(suggester, without_marks(codepoint).text, GROUNDS_DECOMPOSITION) &&
              suggest_like(suggester, base_by_name(codepoint).text, GROUNDS_NAME);
    if (ok && (is_mark_or_format(codepoint) || is_punctuation_or_symbol(codepoint))) {
        ok = suggest(suggester, span_of(is_mark_or_format(codepoint) ? "" : " "),
                     (Suggestion){.grounds = GROUNDS_CATEGORY});
    }
    for (size_t i = 0; ok && skeleton.text[0] && i < suggester->skeleton_count; i++) {
        if (strcmp(suggester->skeletons[i].text, skeleton.text) == 0) {
            ok = suggest_like(suggester, suggester->audit->characters.keys.items[i].data,
                              GROUNDS_CONFUSABLE);
        }
    }
    return ok && suggest_like(suggester, skeleton.text, GROUNDS_CONFUSABLE);
}

static int costliest_first(const void *first, const void *second) {
    const Finding *a = first;
    const Finding *b = second;
    if (a->errors != b->errors) {
        return a->errors > b->errors ? -1 : 1;
    }
    if (a->entry.count != b->entry.count) {
        return a->entry.count > b->entry.count ? -1 : 1;
    }
    return a->codepoint < b->codepoint ? -1 : 1;
}

bool audit_finish(Audit *audit, const UnmappedLog *log, Error *error) {
    size_t count = size_min(audit->characters.keys.count, MAX_LOOKALIKES);
    Suggester suggester = {.audit = audit,
                           .skeletons = array_new(count, sizeof(Label)),
                           .skeleton_count = count,
                           .error = error};
    bool ok = suggester.skeletons || fail_memory(error);
    for (size_t i = 0; ok && i < count; i++) {
        suggester.skeletons[i] =
            confusable_skeleton(utf8_next(audit->characters.keys.items[i], &(size_t){0}));
    }
    for (size_t i = 0; ok && i < log->entries.count; i++) {
        suggester.finding = audit_finding(audit, log->entries.items[i].codepoint);
        ok = suggester.finding || fail_memory(error);
        if (ok) {
            suggester.finding->entry = log->entries.items[i];
            ok = suggest_votes(&suggester) && suggest_from_unicode(&suggester);
        }
    }
    audit->log = log;
    array_sort(audit->findings.items, audit->findings.count, sizeof(Finding), costliest_first);
    free(suggester.skeletons);
    return ok;
}

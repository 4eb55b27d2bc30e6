/* Interlinear text: finding the tiers of words and morphemes, and joining their annotations into
   the utterances that they subdivide. */
#include "read/tabular/tiers.h"

#include "read/labels/labels.h"
#include "read/tabular/tier_utterance.h"
#include "text/words.h"

/* A tier whose values have more than LONGEST_WORD_BYTES on average holds sentences, even in a
   script that has no spaces. */
enum { LONGEST_WORD_BYTES = 40, TIERS_INFERRED = 200 };

/* An export rounds times to milliseconds. */
static const double ROUNDING = 0.0015;

/* A tier's annotations in time order, and what their values look like. */
typedef struct {
    Annotation **annotations;
    size_t count;
    bool of_words;  /* or of smaller parts */
    bool has_signs; /* of morphemes, as in "-s" */
} TierContent;

/* An annotation, with the word that it is part of. The two may be one. */
typedef struct {
    const Annotation *own, *word;
} WordPart;

typedef struct {
    Tiers *tiers;
    TierContent *contents; /* numbered as the tiers */
    ARRAY(WordPart) parts; /* of the tier that is being joined */
    AnnotationList joined;
    UtteranceText utterance;
} Interlinear;

/* Whether the tier's name or type has one of the words in the list. */
static bool is_called(const Tier *tier, const char *list) {
    Span names[] = {span_slice(tier->name, 0, span_find(tier->name, "@")), tier->type};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        for (size_t from = 0, to = 0; names[i].data && from < names[i].size; from = ++to) {
            while (to < names[i].size && lower_ascii(names[i].data[to]) >= 'a' &&
                   lower_ascii(names[i].data[to]) <= 'z') {
                to++;
            }
            if (place_in_list(list, span_slice(names[i], from, to))) {
                return true;
            }
        }
    }
    return false;
}

static bool is_called_morphemes(const Tier *tier) {
    return is_called(tier, "mb morph morphs morpheme morphemes");
}

/* "story." of "story.012". */
static Span before_number(Span id) {
    while (id.size && (is_digit(id.data[id.size - 1]) || id.data[id.size - 1] == '.')) {
        id.size--;
    }
    return id;
}

/* Texts are subdivided into paragraphs and phrases too, whose values may be numbers or empty. */
static void judge_content(const Tier *tier, TierContent *content) {
    size_t words = 0;
    size_t bytes = 0;
    size_t numbered = 0;
    size_t suffixes = 0;
    for (size_t i = 0; i < content->count; i++) {
        Span text = trim_white_space(content->annotations[i]->entry.text);
        words += count_words(text);
        bytes += text.size;
        numbered += has_digit(text) &&
                    span_equal(before_number(text), before_number(trim_white_space(tier->sample)));
        suffixes += starts_with_sign(text);
    }
    bool short_values = words * 2 < tier->filled * 3 &&
                        bytes <= tier->filled * LONGEST_WORD_BYTES && numbered * 2 <= tier->filled;
    content->has_signs = is_called_morphemes(tier) || suffixes * 10 > tier->filled;
    content->of_words =
        is_called(tier, "word words wd") || is_called_morphemes(tier) ||
        (short_values &&
         !is_called(tier, "paragraph phrase phrases sentence sentences segnum ref"));
}

/* The annotation of `above` that holds the entry, or NULL. Entries come in time order, and `*at`
   keeps the place between calls. */
static const Annotation *find_holder(const TierContent *above, const Entry *entry, size_t *at) {
    for (; *at < above->count; ++*at) {
        const Entry *holder = &above->annotations[*at]->entry;
        int order = span_compare(holder->recording, entry->recording);
        if (order > 0 || (!order && holder->end + ROUNDING >= entry->end)) {
            return !order && holder->start - ROUNDING <= entry->start ? above->annotations[*at]
                                                                      : NULL;
        }
    }
    return NULL;
}

/* How well one tier would do as another's parent. */
typedef struct {
    size_t holders;
    size_t alike; /* start with the same byte as their first part, as a word's gloss seldom does */
} ParentFit;

/* A parent holds every annotation, and most of its own are filled from end to end. */
static ParentFit fit_parent(const TierContent *own, const TierContent *above) {
    ParentFit fit = {0};
    size_t edges = 0;
    const Annotation *last = NULL;
    for (size_t i = 0, at = 0; i < own->count; i++) {
        const Entry *entry = &own->annotations[i]->entry;
        const Annotation *holder = find_holder(above, entry, &at);
        if (!holder ||
            (at + 1 < above->count &&
             above->annotations[at + 1]->entry.start == holder->entry.start &&
             span_equal(above->annotations[at + 1]->entry.recording, entry->recording))) {
            return (ParentFit){0};
        }
        if (holder != last) {
            fit.holders++;
            fit.alike +=
                entry->text.size && holder->entry.text.size &&
                lower_ascii(entry->text.data[0]) == lower_ascii(holder->entry.text.data[0]);
            edges += entry->start - holder->entry.start < ROUNDING;
        }
        edges += holder->entry.end - entry->end < ROUNDING;
        last = holder;
    }
    return fit.holders < own->count && edges * 2 > fit.holders * 3 ? fit : (ParentFit){0};
}

/* Of the tiers that it subdivides, the parent is the one that is cut finest. */
static void infer_parent(Interlinear *text, uint32_t number) {
    Tier *list = text->tiers->list.items;
    Tier *tier = &list[number];
    ParentFit best = {0};
    for (uint32_t other = 0; other < size_min(text->tiers->list.count, TIERS_INFERRED); other++) {
        if (other == number || have_other_participants(tier, &list[other])) {
            continue;
        }
        ParentFit fit = fit_parent(&text->contents[number], &text->contents[other]);
        if (fit.holders > best.holders || (fit.holders == best.holders && fit.alike > best.alike)) {
            best = fit;
            tier->parent = other;
            tier->subdivides = true;
        }
    }
}

/* An annotation with times of its own does not name its parent. */
static void link_by_time(const TierContent *own, const TierContent *above) {
    for (size_t i = 0, at = 0; i < own->count; i++) {
        Annotation *annotation = own->annotations[i];
        if (!annotation->parent) {
            annotation->parent = find_holder(above, &annotation->entry, &at);
            annotation->place = (uint32_t)i;
        }
    }
}

/* The highest tier of words above a tier, which may be that tier itself. */
typedef struct {
    uint32_t number;    /* NOT_FOUND if there is none */
    size_t steps;       /* up to it */
    bool divides_words; /* a tier on the way subdivides its parent */
} WordTier;

static WordTier find_words(const Interlinear *text, uint32_t number) {
    WordTier above = {.number = NOT_FOUND};
    bool divided = false;
    for (size_t steps = 0; number != NOT_FOUND && steps < MAX_NESTING; steps++) {
        const Tier *tier = &text->tiers->list.items[number];
        if (tier->subdivides && tier->parent != NOT_FOUND && text->contents[number].of_words) {
            above = (WordTier){number, steps, divided};
        }
        divided |= tier->subdivides;
        number = tier->parent;
    }
    return number == NOT_FOUND ? above : (WordTier){.number = NOT_FOUND};
}

/* The order in which two annotations of one tier are read. */
static int compare_reading(const Annotation *a, const Annotation *b) {
    for (size_t depth = 0; a->parent != b->parent && a->parent && b->parent && depth < MAX_NESTING;
         depth++) {
        a = a->parent;
        b = b->parent;
    }
    int order = compare_numbers(a->place, b->place);
    return order ? order : compare_numbers(a->order, b->order);
}

static int compare_words(const void *first, const void *second) {
    const Annotation *a = ((const WordPart *)first)->word;
    const Annotation *b = ((const WordPart *)second)->word;
    int order = compare_numbers(a->parent->order, b->parent->order);
    return order ? order : compare_reading(a, b);
}

static int compare_parts(const void *first, const void *second) {
    int order = compare_words(first, second);
    return order ? order
                 : compare_reading(((const WordPart *)first)->own, ((const WordPart *)second)->own);
}

/* Lists the tier's annotations that are in an utterance, and keeps the others as they are. Where
   the tier divides words, a word that has not been analysed stands for itself. */
static bool list_parts(Interlinear *text, uint32_t number, WordTier above) {
    const TierContent *own = &text->contents[number];
    const TierContent *words = &text->contents[above.number];
    const Tier *tier = &text->tiers->list.items[number];
    bool ok = true;
    text->parts.count = 0;
    for (size_t i = 0; ok && i < own->count; i++) {
        const Annotation *word = own->annotations[i];
        Span value = trim_white_space(word->entry.text);
        /* Toolbox writes stars where it cannot parse a word. */
        if (above.steps && (!value.size || span_is(value, "***"))) {
            continue;
        }
        for (size_t step = 0; word && step < above.steps; step++) {
            word = word->parent;
        }
        ok = word && word->parent ? ARRAY_PUSH(text->parts, (WordPart){own->annotations[i], word})
                                  : ARRAY_PUSH(text->joined, *own->annotations[i]);
    }
    size_t count = text->parts.count;
    array_sort(text->parts.items, count, sizeof(WordPart), compare_parts);
    for (size_t i = 0; ok && above.steps && tier->subdivides && tier->filled && i < words->count;
         i++) {
        WordPart whole = {words->annotations[i], words->annotations[i]};
        ok = !whole.word->parent ||
             (count && bsearch(&whole, text->parts.items, count, sizeof whole, compare_words)) ||
             ARRAY_PUSH(text->parts, whole);
    }
    array_sort(text->parts.items, text->parts.count, sizeof(WordPart), compare_parts);
    return ok || fail_memory(text->tiers->source->error);
}

/* In a word list, each utterance is a word, and its morphemes need no tier of words between. */
static bool divides_word_list(const Interlinear *text, uint32_t number) {
    const Tier *list = text->tiers->list.items;
    uint32_t parent = list[number].parent;
    return is_called_morphemes(&list[number]) && text->contents[parent].of_words &&
           !has_digit(list[parent].sample);
}

/* Joins the parts from `*at` on that are in one utterance. */
static bool join_utterance(Interlinear *text, uint32_t number, WordTier above, size_t *at) {
    const WordPart *parts = text->parts.items;
    const Annotation *utterance = parts[*at].word->parent;
    bool one_word = divides_word_list(text, above.number);
    for (const Annotation *last = NULL;
         *at < text->parts.count && parts[*at].word->parent == utterance;
         last = parts[(*at)++].word) {
        WordPart part = parts[*at];
        if (part.own == part.word && is_pause_label(trim_white_space(part.own->entry.text),
                                                    part.own->family != utterance->family)) {
            continue;
        }
        if (one_word || (above.divides_words && part.own != part.word)) {
            utterance_add_morpheme(&text->utterance, part.own->entry.text,
                                   !one_word && part.word != last);
        } else if (text->contents[above.number].has_signs) {
            utterance_add_signed(&text->utterance, part.own->entry.text);
        } else {
            utterance_add_word(&text->utterance, part.own->entry.text);
        }
    }
    Annotation whole = *text->contents[number].annotations[0];
    whole.entry.recording = utterance->entry.recording;
    whole.entry.start = utterance->entry.start;
    whole.entry.end = utterance->entry.end;
    whole.entry.line = parts[*at - 1].own->entry.line;
    whole.order = utterance->order;
    whole.family = utterance->family;
    return utterance_keep(&text->utterance, text->tiers->source, &whole.entry.text) &&
           (ARRAY_PUSH(text->joined, whole) || fail_memory(text->tiers->source->error));
}

/* Adds the tier's annotations to `joined`, as utterances if it is one of words or morphemes. */
static bool join_tier(Interlinear *text, uint32_t number) {
    const TierContent *content = &text->contents[number];
    WordTier above = find_words(text, number);
    if (above.number == NOT_FOUND) {
        for (size_t i = 0; i < content->count; i++) {
            if (!ARRAY_PUSH(text->joined, *content->annotations[i])) {
                return fail_memory(text->tiers->source->error);
            }
        }
        return true;
    }
    bool ok = list_parts(text, number, above);
    for (size_t at = 0; ok && at < text->parts.count;) {
        ok = join_utterance(text, number, above, &at);
    }
    return ok;
}

/* Gives each tier its part of `sorted`, and links annotations to their parents. */
static void survey_tiers(Interlinear *text, Annotation **sorted, bool infer_parents) {
    Tiers *tiers = text->tiers;
    for (size_t i = 0; i < tiers->annotations.count; i++) {
        text->contents[sorted[i]->tier].count++;
    }
    for (size_t i = 0; i < tiers->list.count; sorted += text->contents[i++].count) {
        text->contents[i].annotations = sorted;
        judge_content(&tiers->list.items[i], &text->contents[i]);
    }
    for (uint32_t i = 0; i < tiers->list.count; i++) {
        if (infer_parents && i < TIERS_INFERRED && text->contents[i].of_words) {
            infer_parent(text, i);
        }
        if (tiers->list.items[i].parent != NOT_FOUND) {
            link_by_time(&text->contents[i], &text->contents[tiers->list.items[i].parent]);
        }
    }
}

static void replace_annotations(Interlinear *text) {
    Tiers *tiers = text->tiers;
    for (size_t i = 0; i < tiers->list.count; i++) {
        tiers->list.items[i].filled = 0;
    }
    AnnotationList earlier = tiers->annotations;
    tiers->annotations = text->joined;
    text->joined = earlier;
    for (size_t i = 0; i < tiers->annotations.count; i++) {
        Annotation *annotation = &tiers->annotations.items[i];
        annotation->parent = NULL;
        count_filled_text(&tiers->list.items[annotation->tier], annotation->entry.text);
    }
}

bool tiers_join_words(Tiers *tiers, bool infer_parents) {
    size_t subdivisions = 0;
    for (size_t i = 0; i < tiers->list.count; i++) {
        subdivisions += tiers->list.items[i].subdivides;
    }
    if (!subdivisions && !infer_parents) {
        return true;
    }
    if (subdivisions > MAX_COLUMNS) {
        return fail_source(tiers->source, 0, "past the limit of %d tiers that subdivide others",
                           MAX_COLUMNS);
    }
    Interlinear text = {.tiers = tiers,
                        .contents = array_new(tiers->list.count, sizeof(TierContent))};
    Annotation **sorted = tiers_sort(tiers);
    bool ok = (text.contents && sorted) || fail_memory(tiers->source->error);
    if (ok) {
        survey_tiers(&text, sorted, infer_parents);
    }
    for (uint32_t i = 0; ok && i < tiers->list.count; i++) {
        ok = join_tier(&text, i);
    }
    if (ok) {
        replace_annotations(&text);
    }
    free((void *)sorted);
    free(text.contents);
    free(text.parts.items);
    free(text.joined.items);
    buffer_free(&text.utterance.text);
    return ok;
}

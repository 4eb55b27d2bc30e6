/* Finding the tiers of words and morphemes, and the utterance of each of their annotations. */
#include "read/tabular/tier_words.h"

#include "corpus/index.h"
#include "read/tabular/tier_utterance.h"
#include "text/words.h"

/* The first is a mean, which tells sentences from words in scripts that have no spaces. */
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
    ARRAY(Annotation) joined;
    UtteranceText utterance;
} Interlinear;

/* Whether the tier's name or type has one of the words in the list. */
static bool is_called(const Tier *tier, const char *list) {
    Span names[] = {span_slice(tier->name, 0, span_find(tier->name, "@")), tier->type};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        for (size_t from = 0, to = 0; from < names[i].size; from = ++to) {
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

static int compare_numbers(double a, double b) {
    a = isnan(a) ? INFINITY : a;
    b = isnan(b) ? INFINITY : b;
    return (a > b) - (a < b);
}

static int compare_times(const void *first, const void *second) {
    const Annotation *a = *(const Annotation *const *)first;
    const Annotation *b = *(const Annotation *const *)second;
    int order = compare_numbers(a->tier, b->tier);
    order = order ? order : span_compare(a->entry.recording, b->entry.recording);
    order = order ? order : compare_numbers(a->entry.start, b->entry.start);
    return order ? order : compare_numbers(a->order, b->order);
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
        if (other == number || (tier->participant.size && list[other].participant.size &&
                                !same_name(tier->participant, list[other].participant))) {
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

/* The way up from a tier to the highest tier of words above it, which may be itself. */
typedef struct {
    uint32_t words; /* NOT_FOUND if there is none */
    size_t steps;
    bool divides_words;
} WayUp;

static WayUp find_words(const Interlinear *text, uint32_t number) {
    WayUp way = {.words = NOT_FOUND};
    bool divided = false;
    for (size_t steps = 0; number != NOT_FOUND && steps < MAX_NESTING; steps++) {
        const Tier *tier = &text->tiers->list.items[number];
        if (tier->subdivides && tier->parent != NOT_FOUND && text->contents[number].of_words) {
            way = (WayUp){number, steps, divided};
        }
        divided |= tier->subdivides;
        number = tier->parent;
    }
    return number == NOT_FOUND ? way : (WayUp){.words = NOT_FOUND};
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
static bool list_parts(Interlinear *text, uint32_t number, WayUp way) {
    const TierContent *own = &text->contents[number];
    const TierContent *words = &text->contents[way.words];
    const Tier *tier = &text->tiers->list.items[number];
    bool ok = true;
    text->parts.count = 0;
    for (size_t i = 0; ok && i < own->count; i++) {
        const Annotation *word = own->annotations[i];
        Span value = trim_white_space(word->entry.text);
        /* Toolbox writes stars where it cannot parse a word. */
        if (way.steps && (!value.size || span_is(value, "***"))) {
            continue;
        }
        for (size_t step = 0; word && step < way.steps; step++) {
            word = word->parent;
        }
        ok = word && word->parent ? ARRAY_PUSH(text->parts, (WordPart){own->annotations[i], word})
                                  : ARRAY_PUSH(text->joined, *own->annotations[i]);
    }
    size_t count = text->parts.count;
    array_sort(text->parts.items, count, sizeof(WordPart), compare_parts);
    for (size_t i = 0; ok && way.steps && tier->subdivides && tier->filled && i < words->count;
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

/* An aligner fills pauses with these. Without times of its own, "sil" may be a word. */
static bool is_pause(const Annotation *part) {
    Span value = trim_white_space(part->entry.text);
    return span_is(value, "sp") || span_is(value, "spn") ||
           (span_is(value, "sil") && part->family != part->parent->family);
}

/* Joins the parts from `*at` on that are in one utterance. */
static bool join_utterance(Interlinear *text, uint32_t number, WayUp way, size_t *at) {
    const WordPart *parts = text->parts.items;
    const Annotation *utterance = parts[*at].word->parent;
    bool one_word = divides_word_list(text, way.words);
    for (const Annotation *last = NULL;
         *at < text->parts.count && parts[*at].word->parent == utterance;
         last = parts[(*at)++].word) {
        WordPart part = parts[*at];
        if (part.own == part.word && is_pause(part.own)) {
            continue;
        }
        if (one_word || (way.divides_words && part.own != part.word)) {
            utterance_add_morpheme(&text->utterance, part.own->entry.text,
                                   !one_word && part.word != last);
        } else if (text->contents[way.words].has_signs) {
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
    WayUp way = find_words(text, number);
    bool ok = way.words == NOT_FOUND || list_parts(text, number, way);
    for (size_t at = 0; ok && way.words != NOT_FOUND && at < text->parts.count;) {
        ok = join_utterance(text, number, way, &at);
    }
    for (size_t i = 0; ok && way.words == NOT_FOUND && i < content->count; i++) {
        ok = ARRAY_PUSH(text->joined, *content->annotations[i]) ||
             fail_memory(text->tiers->source->error);
    }
    return ok;
}

/* `sorted` has room for a pointer to each annotation. */
static void survey_tiers(Interlinear *text, Annotation **sorted, bool infer_parents) {
    Tiers *tiers = text->tiers;
    for (size_t i = 0; i < tiers->annotations.count; i++) {
        sorted[i] = &tiers->annotations.items[i];
        text->contents[sorted[i]->tier].count++;
    }
    array_sort((void *)sorted, tiers->annotations.count, sizeof(Annotation *), compare_times);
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

static bool replace_annotations(Interlinear *text) {
    Tiers *tiers = text->tiers;
    for (size_t i = 0; i < tiers->list.count; i++) {
        tiers->list.items[i].filled = 0;
    }
    if (!ARRAY_RESERVE(tiers->annotations, text->joined.count)) {
        return fail_memory(tiers->source->error);
    }
    tiers->annotations.count = text->joined.count;
    for (size_t i = 0; i < text->joined.count; i++) {
        Annotation *annotation = &tiers->annotations.items[i];
        *annotation = text->joined.items[i];
        annotation->parent = NULL;
        count_filled_text(&tiers->list.items[annotation->tier], annotation->entry.text);
    }
    return true;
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
    Annotation **sorted = (Annotation **)array_new(tiers->annotations.count, sizeof(Annotation *));
    bool ok = (text.contents && sorted) || fail_memory(tiers->source->error);
    if (ok) {
        survey_tiers(&text, sorted, infer_parents);
    }
    for (uint32_t i = 0; ok && i < tiers->list.count; i++) {
        ok = join_tier(&text, i);
    }
    ok = ok && replace_annotations(&text);
    free((void *)sorted);
    free(text.contents);
    free(text.parts.items);
    free(text.joined.items);
    buffer_free(&text.utterance.text);
    return ok;
}

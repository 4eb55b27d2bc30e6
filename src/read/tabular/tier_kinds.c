/* Telling which tiers annotate the same speech and which hold other speakers' speech, by their
   names, their places in ELAN's hierarchy and their annotations. */
#include "read/tabular/tiers.h"

#include "text/words.h"

enum { LONGEST_CODE = 3, WORDS_COMPARED = 100, TIERS_COMPARED = 100, SPEECH_KINDS = 12 };

/* Boundaries that are this many seconds apart are one boundary, drawn on two tiers. */
static const double SAME_MOMENT = 0.02;

/* Words that name what a tier holds. Those of four letters or more may go on, as in "glosses". The
   first SPEECH_KINDS name a transcription. */
static const char *const KINDS[] = {
    "transc", "transk", "tx",    "txt",   "text", "orth",   "phrase", "utt",  "utter", "sentence",
    "speech", "spch",   "trans", "tradu", "ft",   "free",   "en",     "eng",  "engl",  "glos",
    "gl",     "ge",     "word",  "phon",  "ipa",  "syll",   "morph",  "mb",   "pos",   "comm",
    "coment", "komm",   "note",  "nota",  "nt",   "remark", "gest",   "nois", "event", "sound",
    "marker", "topic",  "tone",  "pitch", "misc", "id",     "ref",    "hyp",  "asr",   "lang"};

/* A tier's name in parts. The last two are sums of the hashes of words, and 0 for none. */
typedef struct {
    uint64_t kinds;   /* a bit for each of KINDS that it has */
    uint64_t speaker; /* what follows '@'; or the participant's name and codes such as "B" or "2" */
    uint64_t rest;
} TierName;

typedef struct {
    Tier *tier;
    TierName name;
    Annotation **annotations; /* those with words and a length, in time order */
    size_t count, words;
    double seconds;
} TierOutline;

typedef enum { BYTE_DIGIT, BYTE_LETTER, BYTE_SEPARATOR } ByteClass;

/* All that is not ASCII counts as letters. */
static ByteClass class_of(char byte) {
    char lower = lower_ascii(byte);
    if ((lower >= 'a' && lower <= 'z') || (uint8_t)byte >= 0x80) {
        return BYTE_LETTER;
    }
    return is_digit(byte) ? BYTE_DIGIT : BYTE_SEPARATOR;
}

static uint64_t kind_of(Span word) {
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        size_t size = strlen(KINDS[i]);
        Span start = span_slice(word, 0, size < 4 ? word.size : size_min(size, word.size));
        if (span_is_ignoring_ascii_case(start, KINDS[i])) {
            return (uint64_t)1 << i;
        }
    }
    return 0;
}

static TierName parse_name(const Tier *tier) {
    TierName name = {0};
    Span text = tier->name;
    size_t at_sign = span_find(text, "@");
    for (size_t from = 0, to = 0; from < text.size; from = to) {
        uint64_t hash = 1;
        bool capitals = true;
        for (; to < text.size && class_of(text.data[to]) == class_of(text.data[from]); to++) {
            hash = (hash + (uint8_t)text.data[to]) * 0x9E3779B97F4A7C15U;
            capitals &= (uint8_t)text.data[to] <= 'Z';
        }
        Span word = span_slice(text, from, to);
        bool is_code = (capitals && word.size <= LONGEST_CODE) || word.size == 1 ||
                       similar_name(word, tier->participant);
        uint64_t kind = from < at_sign ? kind_of(word) : 0;
        if (class_of(text.data[from]) != BYTE_SEPARATOR) {
            name.kinds |= kind;
            bool of_speaker = at_sign < text.size ? from > at_sign : is_code && !kind;
            *(of_speaker ? &name.speaker : &name.rest) += hash;
        }
    }
    return name;
}

typedef enum { SPEAKERS_UNKNOWN, ONE_SPEAKER, OTHER_CODES, OTHER_PARTICIPANTS } Speakers;

static Speakers compare_speakers(const TierOutline *a, const TierOutline *b) {
    if (a->tier->participant.size && b->tier->participant.size) {
        return same_name(a->tier->participant, b->tier->participant) ? ONE_SPEAKER
                                                                     : OTHER_PARTICIPANTS;
    }
    if (!a->name.speaker || !b->name.speaker) {
        return SPEAKERS_UNKNOWN;
    }
    return a->name.speaker == b->name.speaker ? ONE_SPEAKER : OTHER_CODES;
}

/* Whether each name is a speaker's code and more, as "tx@A" and "B-words" are. */
static bool have_coded_names(const TierOutline *a, const TierOutline *b) {
    return a->name.speaker && a->name.rest && b->name.speaker && b->name.rest;
}

/* Whether both have one linguistic type, and so have their parents. Outside ELAN, all tiers do. */
static bool have_same_types(const Tiers *tiers, const Tier *a, const Tier *b) {
    if (a->parent == NOT_FOUND || b->parent == NOT_FOUND) {
        return a->parent == b->parent && span_equal(a->type, b->type);
    }
    return span_equal(a->type, b->type) &&
           span_equal(tiers->list.items[a->parent].type, tiers->list.items[b->parent].type);
}

static bool starts_with_capital(Span name) {
    return name.size && name.data[0] != lower_ascii(name.data[0]);
}

/* Many files give every tier the default type, so names count too. Where a name may be a person's,
   both must be spelled as one: "Mary" goes with "John", and not with "bell". */
static bool are_of_one_kind(const Tiers *tiers, const TierOutline *a, const TierOutline *b) {
    if (have_coded_names(a, b)) {
        return a->name.rest == b->name.rest;
    }
    Speakers speakers = compare_speakers(a, b);
    uint64_t differing = a->name.kinds ^ b->name.kinds;
    return have_same_types(tiers, a->tier, b->tier) &&
           !(speakers == OTHER_PARTICIPANTS ? differing >> SPEECH_KINDS : differing) &&
           (speakers != SPEAKERS_UNKNOWN ||
            starts_with_capital(a->tier->name) == starts_with_capital(b->tier->name));
}

/* How many of the first words of the shorter text are among those of the longer. */
static size_t count_shared_words(Span a, Span b) {
    Span shorter = a.size < b.size ? a : b;
    size_t shared = 0;
    Span word = {0};
    for (size_t i = 0; i < WORDS_COMPARED && next_word(&shorter, &word); i++) {
        Span longer = a.size < b.size ? b : a;
        Span other = {0};
        bool found = false;
        for (size_t j = 0; !found && j < WORDS_COMPARED && next_word(&longer, &other); j++) {
            found = span_equal(word, other);
        }
        shared += found;
    }
    return shared;
}

/* What two tiers mostly have in common. Shared words must be most of the smaller tier's, and three
   in five of those on annotations that overlap. */
typedef struct {
    bool boundaries, words, time;
} TierSimilarity;

static TierSimilarity compare_annotations(const TierOutline *a, const TierOutline *b) {
    size_t boundaries = 0;
    size_t words = 0;
    size_t shared = 0;
    double seconds = 0;
    const Entry *counted[2] = {NULL, NULL};
    for (size_t i = 0, j = 0; i < a->count && j < b->count;) {
        const Entry *x = &a->annotations[i]->entry;
        const Entry *y = &b->annotations[j]->entry;
        int order = span_compare(x->recording, y->recording);
        double overlap = fmin(x->end, y->end) - fmax(x->start, y->start);
        if (!order && overlap > 0) {
            seconds += overlap;
            boundaries += fabs(x->start - y->start) < SAME_MOMENT;
            boundaries += fabs(x->end - y->end) < SAME_MOMENT;
            shared += count_shared_words(x->text, y->text);
            words += (x == counted[0] ? 0 : count_words(x->text)) +
                     (y == counted[1] ? 0 : count_words(y->text));
            counted[0] = x;
            counted[1] = y;
        }
        ++*((order ? order < 0 : x->end < y->end) ? &i : &j);
    }
    return (TierSimilarity){.boundaries = boundaries > size_min(a->count, b->count),
                            .words = shared > 1 && shared * 10 > words * 3 &&
                                     shared * 2 > size_min(a->words, b->words),
                            .time = seconds > 0.8 * fmax(a->seconds, b->seconds)};
}

/* A translation or a gloss has the other's boundaries, and a second transcription has its words. */
static bool may_be_same_speech(const TierOutline *a, const TierOutline *b) {
    Speakers speakers = compare_speakers(a, b);
    TierSimilarity same = compare_annotations(a, b);
    return speakers == ONE_SPEAKER || same.words || (same.time && speakers == SPEAKERS_UNKNOWN) ||
           (same.boundaries && !(speakers == OTHER_PARTICIPANTS && have_coded_names(a, b)));
}

/* Asks for more than may_be_same_speech, since it leads to a refusal. */
static bool is_same_speech(const TierOutline *a, const TierOutline *b) {
    Speakers speakers = compare_speakers(a, b);
    if (speakers == OTHER_PARTICIPANTS) {
        return false;
    }
    TierSimilarity same = compare_annotations(a, b);
    bool evident = a->name.kinds != b->name.kinds || size_min(a->count, b->count) > 1;
    return same.boundaries && (same.words || (evident && speakers != OTHER_CODES));
}

/* `own` must be of a chosen tier's kind, and be other speech than any tier that is already read. */
static bool is_other_speaker(const Tiers *tiers, const TierOutline *outlines, size_t count,
                             const TierOutline *own) {
    bool of_one_kind = false;
    for (size_t i = 0; i < count; i++) {
        of_one_kind |= outlines[i].tier->chosen && are_of_one_kind(tiers, &outlines[i], own);
    }
    for (size_t i = 0; of_one_kind && i < count; i++) {
        const Tier *tier = outlines[i].tier;
        if ((tier->chosen || tier->other_speaker) && may_be_same_speech(&outlines[i], own)) {
            return false;
        }
    }
    return of_one_kind;
}

static bool refuse_same_speech(const Tiers *tiers, const Tier *first, const Tier *second) {
    return fail_source(
               tiers->source, 0,
               "the tiers '%s' and '%s' annotate the same speech, which would count twice (tiers "
               "of two speakers have two participants, or names such as tx@A and tx@B)",
               excerpt(first->name).text, excerpt(second->name).text) ||
           offer_tiers(tiers, false);
}

/* Refuses a chosen tier under another. A parent with no words only lends its times to its
   dependants, so it is no longer chosen. */
static bool check_parents(Tiers *tiers) {
    Tier *list = tiers->list.items;
    for (uint32_t i = 0; i < tiers->list.count; i++) {
        uint32_t parent = list[i].chosen && list[i].filled ? list[i].parent : NOT_FOUND;
        for (size_t depth = 0; parent != NOT_FOUND && parent != i && depth < MAX_NESTING; depth++) {
            if (list[parent].chosen && list[parent].filled) {
                return refuse_same_speech(tiers, &list[parent], &list[i]);
            }
            list[parent].chosen = false;
            parent = list[parent].parent;
        }
    }
    return true;
}

/* Refuses two chosen dependants of one annotation, such as its text and its translation. */
static bool check_siblings(const Tiers *tiers) {
    size_t families = 0;
    for (size_t i = 0; i < tiers->annotations.count; i++) {
        families = size_max(families, tiers->annotations.items[i].family);
    }
    /* For each family, the last tier that had words for it. */
    const Tier **owners = (const Tier **)array_new(families + 1, sizeof(Tier *));
    bool ok = owners || fail_memory(tiers->source->error);
    for (size_t i = 0; ok && i < tiers->annotations.count; i++) {
        const Annotation *annotation = &tiers->annotations.items[i];
        const Tier *own = &tiers->list.items[annotation->tier];
        if (annotation->family && own->chosen && trim_white_space(annotation->entry.text).size) {
            const Tier *other = owners[annotation->family];
            ok = !other || other == own || have_other_participants(own, other) ||
                 refuse_same_speech(tiers, other, own);
            owners[annotation->family] = own;
        }
    }
    free((void *)owners);
    return ok;
}

static bool compare_outlines(Tiers *tiers, const TierOutline *outlines, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Tier *tier = outlines[i].tier;
        for (size_t j = 0; tier->chosen && j < i; j++) {
            if (outlines[j].tier->chosen && is_same_speech(&outlines[j], &outlines[i])) {
                return refuse_same_speech(tiers, outlines[j].tier, tier);
            }
        }
        tier->other_speaker = tiers->source->options->with_other_speakers && !tier->chosen &&
                              !tier->holds_ids &&
                              is_other_speaker(tiers, outlines, count, &outlines[i]);
    }
    return true;
}

/* Outlines the chosen tiers even if they have no annotation, as in a file where one is silent. */
static size_t outline_tiers(const Tiers *tiers, Annotation **sorted, TierOutline *outlines) {
    size_t spoken = 0;
    for (size_t i = 0; i < tiers->annotations.count; i++) {
        sorted[spoken] = sorted[i];
        spoken += is_timed_speech(&sorted[i]->entry);
    }
    size_t count = 0;
    for (size_t i = 0, at = 0; i < tiers->list.count && count < TIERS_COMPARED; i++) {
        Tier *tier = &tiers->list.items[i];
        TierOutline outline = {tier, parse_name(tier), sorted + at, 0, 0, 0};
        for (; at < spoken && sorted[at]->tier == i; at++, outline.count++) {
            outline.words += size_min(count_words(sorted[at]->entry.text), WORDS_COMPARED);
            outline.seconds += sorted[at]->entry.end - sorted[at]->entry.start;
        }
        outlines[count] = outline;
        count += tier->chosen || outline.count;
    }
    return count;
}

bool tiers_compare(Tiers *tiers) {
    TierOutline outlines[TIERS_COMPARED];
    Annotation **sorted = tiers_sort(tiers);
    bool ok = (sorted || fail_memory(tiers->source->error)) && check_parents(tiers) &&
              check_siblings(tiers) &&
              compare_outlines(tiers, outlines, outline_tiers(tiers, sorted, outlines));
    free((void *)sorted);
    return ok;
}

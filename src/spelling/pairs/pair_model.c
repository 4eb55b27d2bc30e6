/* Reading a pair model's counts, and smoothing them into costs that are the same on every
   processor. The file has these lines, all of whole numbers:

       pairs 571 8               how many pairs follow, and the highest order
       990 1570 97               a pair: its count, and the code points of its letter and reading
       discounts 600 1100 1500   starts an order: thousandths off counts of 1, of 2 and of more
       3 17:2 +5                 one line for each n-gram of the order before that has not ended a
                                 word: the pairs that follow it, each with its count unless that is
                                 1, and the count of those that were pruned

   Smoothing is interpolated Kneser-Ney, with one more level between the bigrams of pairs and the
   single pairs: the bigram of the two letters at which their readings meet. */
#include "spelling/pairs/pair_model.h"

#include <math.h>

enum { MOST_PAIRS = 1 << 20, LARGEST_COUNT = 1000000000, LAST_CODEPOINT = 0x10FFFF };

/* In ReadingEnds, these follow the numbers of the two pairs without a letter. */
enum { EMPTY_END = FIRST_LETTER_PAIR, FIRST_END_LETTER };

/* A letter's own bigrams are mixed with this many that ignore it. */
static const double PRIOR_BIGRAMS = 10;

typedef struct {
    KeywordLines *lines;
    PairModel *model;
    size_t orders;
    size_t contexts[HIGHEST_ORDER + 1]; /* the first n-gram of each length */
    double discounts[HIGHEST_ORDER][DISCOUNT_CLASSES];
    double *chances; /* of each n-gram's last pair */
    double *ratios;  /* what the model's `bigrams` are the costs of */
} PairParser;

void pair_model_free(PairModel *model) {
    free(model->pairs.items);
    free(model->grams.items);
    free(model->ends);
    free(model->bigrams);
}

LetterEntry find_letter(const LetterPairs *pairs, uint32_t letter) {
    LetterEntry entry = {.first = FIRST_LETTER_PAIR};
    for (uint32_t high = (uint32_t)pairs->count; entry.first < high;) {
        uint32_t middle = entry.first + (high - entry.first) / 2;
        if (pairs->items[middle].letter < letter) {
            entry.first = middle + 1;
        } else {
            high = middle;
        }
    }
    for (entry.end = entry.first;
         entry.end < pairs->count && pairs->items[entry.end].letter == letter; entry.end++) {
        entry.uses += pairs->items[entry.end].count;
    }
    return entry;
}

static bool refuse(const PairParser *parser) {
    return fail_line(parser->lines, "this line of the model is damaged, or one is missing; "
                                    "restore the file, or learn it again");
}

/* Takes `sign`, unless that is 0, and a number up to LARGEST_COUNT off `*rest`. */
static inline bool take_number(Span *rest, char sign, uint32_t *number) {
    size_t at = 0;
    while (at < rest->size && (rest->data[at] == ' ' || rest->data[at] == '\t')) {
        at++;
    }
    if (sign && (at == rest->size || rest->data[at++] != sign)) {
        return false;
    }
    size_t start = at;
    uint64_t value = 0;
    for (; at < rest->size && rest->data[at] >= '0' && rest->data[at] <= '9'; at++) {
        value = value * 10 + (uint64_t)(rest->data[at] - '0');
        value = value > LARGEST_COUNT ? LARGEST_COUNT + 1 : value;
    }
    if (at == start || value > LARGEST_COUNT) {
        return false;
    }
    *number = (uint32_t)value;
    *rest = span_slice(*rest, at, rest->size);
    return true;
}

static bool is_character(uint32_t value) {
    return value && value <= LAST_CODEPOINT && (value < 0xD800 || value > 0xDFFF);
}

static bool read_pair(PairParser *parser) {
    PairModel *model = parser->model;
    LetterPair pair = {0};
    bool valid = lines_next(parser->lines);
    Span rest = parser->lines->line;
    valid = valid && take_number(&rest, 0, &pair.count) && pair.count &&
            take_number(&rest, 0, &pair.letter) && is_character(pair.letter);
    for (; valid && rest.size; pair.length++) {
        valid = pair.length < LONGEST_READING &&
                take_number(&rest, 0, &pair.reading[pair.length]) &&
                is_character(pair.reading[pair.length]);
    }
    const LetterPair *end = model->pairs.items + model->pairs.count;
    if (!valid || pair.letter < end[-1].letter ||
        (model->pairs.count > MOST_LETTER_PAIRS && end[-MOST_LETTER_PAIRS].letter == pair.letter)) {
        return refuse(parser);
    }
    return ARRAY_PUSH(model->pairs, pair) || fail_memory(parser->lines->error);
}

/* Reads a line like `3 17:2 +5`. */
static bool read_children(PairParser *parser, uint32_t context) {
    PairModel *model = parser->model;
    if (!lines_next(parser->lines)) {
        return refuse(parser);
    }
    Span rest = parser->lines->line;
    uint32_t least = 0;
    for (Ngram gram = {.count = 1}; take_number(&rest, 0, &gram.pair); gram.count = 1) {
        take_number(&rest, ':', &gram.count);
        if (gram.pair < least || gram.pair >= model->pairs.count || !gram.count) {
            return refuse(parser);
        }
        least = gram.pair + 1;
        if (!ARRAY_PUSH(model->grams, gram)) {
            return fail_memory(parser->lines->error);
        }
    }
    uint32_t dropped = 0;
    take_number(&rest, '+', &dropped);
    if (rest.size || (context == EMPTY_CONTEXT && model->grams.count != 1 + model->pairs.count)) {
        return refuse(parser);
    }
    model->grams.items[context].dropped = dropped;
    return true;
}

/* Reads a line of discounts, and then the children of each n-gram that has `order` pairs. */
static bool read_order(PairParser *parser, size_t order) {
    PairModel *model = parser->model;
    bool valid = lines_next(parser->lines) && span_is(parser->lines->keyword, "discounts");
    Span rest = parser->lines->value;
    for (size_t i = 0; valid && i < DISCOUNT_CLASSES; i++) {
        uint32_t number = 0;
        valid = take_number(&rest, 0, &number) && number && number <= (i + 1) * DISCOUNT_UNIT;
        parser->discounts[order][i] = (double)number / DISCOUNT_UNIT;
    }
    if (!valid || rest.size) {
        return refuse(parser);
    }
    parser->contexts[order + 1] = model->grams.count;
    for (size_t at = parser->contexts[order]; at < parser->contexts[order + 1]; at++) {
        model->grams.items[at].first_child = (uint32_t)model->grams.count;
        bool ends_word = at > JOINED_START && model->grams.items[at].pair < FIRST_LETTER_PAIR;
        if (!ends_word && !read_children(parser, (uint32_t)at)) {
            return false;
        }
    }
    return true;
}

/* Adds the n-gram that ends the list, and finds each one's `shorter` and `next`. */
static bool link_ngrams(const PairParser *parser) {
    PairModel *model = parser->model;
    uint32_t count = (uint32_t)model->grams.count;
    if (!ARRAY_PUSH(model->grams, (Ngram){0})) {
        return fail_memory(parser->lines->error);
    }
    Ngram *grams = model->grams.items;
    for (size_t at = parser->contexts[parser->orders]; at <= count; at++) {
        grams[at].first_child = count;
    }
    for (uint32_t at = 1; at < count; at++) {
        uint32_t base = grams[at].shorter;
        grams[at].next = grams[at + 1].first_child > grams[at].first_child ? at : grams[base].next;
        for (size_t i = grams[at].first_child; i < grams[at + 1].first_child; i++) {
            uint32_t shorter = grams[i].shorter = ngram_search(grams, base, grams[i].pair);
            if (shorter >= grams[base + 1].first_child || grams[shorter].pair != grams[i].pair) {
                return refuse(parser);
            }
        }
    }
    return true;
}

/* The C library's log differs between processors, so this sums the series of 2 artanh x. */
int32_t cost_of(double probability) {
    int exponent = 0;
    double fraction = frexp(probability, &exponent);
    double x = (fraction - 1) / (fraction + 1);
    double square = x * x;
    double series = 2 * x * (1 + square * (1.0 / 3 + square * (1.0 / 5 + square * (1.0 / 7))));
    return (int32_t)floor(0.5 - COST_UNIT * (series + exponent * 0.6931471805599453));
}

/* Where there are too many letters, the last number stands for all the rest. */
static uint8_t number_letter(uint32_t *letters, uint32_t letter) {
    uint8_t number = FIRST_END_LETTER;
    while (number + 1 < END_LETTERS && letters[number] && letters[number] != letter) {
        number++;
    }
    letters[number] = letter;
    return number;
}

static void number_ends(const PairModel *model) {
    uint32_t letters[END_LETTERS] = {0};
    for (size_t i = 0; i < model->pairs.count; i++) {
        const LetterPair *pair = &model->pairs.items[i];
        ReadingEnds *ends = &model->ends[i];
        ends->first = ends->last = (uint8_t)size_min(i, EMPTY_END);
        if (pair->length) {
            ends->first = number_letter(letters, pair->reading[0]);
            ends->last = number_letter(letters, pair->reading[pair->length - 1]);
        }
    }
}

static size_t bigram_at(const PairModel *model, size_t before, size_t pair) {
    return (size_t)model->ends[before].last * END_LETTERS + model->ends[pair].first;
}

/* Finds how much likelier each first letter of a reading is after each last one than it is
   anywhere. The chances in the empty context must be known. */
static void weigh_bigrams(const PairParser *parser) {
    const PairModel *model = parser->model;
    const Ngram *grams = model->grams.items;
    double anywhere[END_LETTERS] = {0};
    double totals[END_LETTERS] = {0};
    for (size_t pair = 0; pair < model->pairs.count; pair++) {
        anywhere[model->ends[pair].first] += parser->chances[1 + pair];
        for (size_t i = grams[1 + pair].first_child; i < grams[2 + pair].first_child; i++) {
            parser->ratios[bigram_at(model, pair, grams[i].pair)]++;
            totals[model->ends[pair].last]++;
        }
    }
    for (size_t at = 0; at < (size_t)END_LETTERS * END_LETTERS; at++) {
        double expected = anywhere[at % END_LETTERS];
        if (expected > 0) {
            parser->ratios[at] = (parser->ratios[at] / expected + PRIOR_BIGRAMS) /
                                 (totals[at / END_LETTERS] + PRIOR_BIGRAMS);
            model->bigrams[at] = cost_of(parser->ratios[at]);
        }
    }
}

static double discount(const double *discounts, const Ngram *gram) {
    return discounts[size_min(gram->count, DISCOUNT_CLASSES) - 1];
}

static void smooth_context(const PairParser *parser, size_t context, const double *discounts) {
    const PairModel *model = parser->model;
    Ngram *grams = model->grams.items;
    Ngram *own = &grams[context];
    double total = own->dropped;
    double spare = own->dropped;
    for (size_t i = own->first_child; i < own[1].first_child; i++) {
        total += grams[i].count;
        spare += discount(discounts, &grams[i]);
    }
    for (size_t i = own->first_child; i < own[1].first_child; i++) {
        double lower = context == EMPTY_CONTEXT ? 1 / (double)model->pairs.count
                                                : parser->chances[grams[i].shorter];
        if (context != EMPTY_CONTEXT && own->shorter == EMPTY_CONTEXT) {
            lower *= parser->ratios[bigram_at(model, own->pair, grams[i].pair)];
        }
        parser->chances[i] =
            (grams[i].count - discount(discounts, &grams[i]) + spare * lower) / total;
        grams[i].cost = cost_of(parser->chances[i]);
    }
    own->backoff = own[1].first_child > own->first_child ? cost_of(spare / total) : 0;
}

/* False when memory runs out. */
static bool smooth_model(PairParser *parser) {
    PairModel *model = parser->model;
    size_t bigrams = (size_t)END_LETTERS * END_LETTERS;
    parser->chances = array_new(model->grams.count, sizeof(double));
    parser->ratios = array_new(bigrams, sizeof(double));
    model->ends = array_new(model->pairs.count, sizeof *model->ends);
    model->bigrams = array_new(bigrams, sizeof *model->bigrams);
    bool ok = parser->chances && parser->ratios && model->ends && model->bigrams;
    if (ok) {
        number_ends(model);
        smooth_context(parser, EMPTY_CONTEXT, parser->discounts[0]);
        weigh_bigrams(parser);
    }
    for (size_t order = 1; ok && order < parser->orders; order++) {
        for (size_t at = parser->contexts[order]; at < parser->contexts[order + 1]; at++) {
            smooth_context(parser, at, parser->discounts[order]);
        }
    }
    free(parser->chances);
    free(parser->ratios);
    return ok;
}

bool pair_model_read(PairModel *model, KeywordLines *lines) {
    PairParser parser = {.lines = lines, .model = model};
    Span rest = lines->value;
    uint32_t pairs = 0;
    uint32_t orders = 0;
    if (model->pairs.count || !take_number(&rest, 0, &pairs) || pairs > MOST_PAIRS ||
        !take_number(&rest, 0, &orders) || !orders || orders > HIGHEST_ORDER || rest.size) {
        return refuse(&parser);
    }
    bool ok = (ARRAY_PUSH(model->pairs, (LetterPair){0}) &&
               ARRAY_PUSH(model->pairs, (LetterPair){0}) && ARRAY_PUSH(model->grams, (Ngram){0})) ||
              fail_memory(lines->error);
    for (size_t i = 0; ok && i < pairs; i++) {
        ok = read_pair(&parser);
    }
    for (; ok && parser.orders < orders; parser.orders++) {
        ok = read_order(&parser, parser.orders);
    }
    return ok && link_ngrams(&parser) && (smooth_model(&parser) || fail_memory(lines->error));
}

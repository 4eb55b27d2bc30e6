/* The kinds of planted error, and how often each is made. */
#include "learn/damage.h"

#include "text/utf8.h"

enum { MOST_DRAWS = 20 };

static size_t draw(Damager *damager, size_t bound) {
    return (size_t)(random_bits(&damager->random) % size_max(bound, 1));
}

static ItemRange draw_word(Damager *damager) {
    return damager->text->words.items[draw(damager, damager->text->words.count)].source;
}

static uint32_t draw_letter(Damager *damager, uint32_t other_than) {
    uint32_t letter = other_than;
    for (size_t i = 0; letter == other_than && i < MOST_DRAWS; i++) {
        ItemRange word = draw_word(damager);
        letter = damager->text->letters.items[word.first + draw(damager, word.count)];
    }
    return letter;
}

void write_stretch(const ParallelText *text, ItemRange letters, Buffer *out) {
    for (size_t i = 0; i < letters.count; i++) {
        utf8_add(out, text->letters.items[letters.first + i]);
    }
}

/* Takes out one letter or none, and puts in one or none. */
static void edit_word(Damager *damager, ItemRange word, bool takes, bool puts, Buffer *out) {
    const ParallelText *text = damager->text;
    size_t at = draw(damager, word.count + !takes);
    write_stretch(text, (ItemRange){word.first, at}, out);
    if (puts) {
        utf8_add(out, draw_letter(damager, takes ? text->letters.items[word.first + at] : 0));
    }
    write_stretch(text, (ItemRange){word.first + at + takes, word.count - at - takes}, out);
}

void damage_word(Damager *damager, ItemRange word, Buffer *out) {
    size_t kind = draw(damager, 10);
    edit_word(damager, word, kind < 7, kind < 4 || kind >= 7 || word.count == 1, out);
}

static void damage_randomly(Damager *damager, ItemRange word, Buffer *out) {
    size_t kind = draw(damager, 20);
    if (kind < 8) {
        write_stretch(damager->text, draw_word(damager), out);
    } else if (kind < 14) {
        edit_word(damager, word, true, true, out);
    } else if (kind < 17) {
        write_stretch(damager->text, (ItemRange){word.first, word.count + 1}, out);
        write_stretch(damager->text, draw_word(damager), out);
    }
}

void damage_segment(Damager *damager, ItemRange source, DamageKind kind, Buffer *out) {
    const uint32_t *letters = damager->text->letters.items;
    for (ItemRange word = {source.first, 0}; word.first < source.first + source.count;
         word = (ItemRange){word.first + word.count + 1, 0}) {
        while (letters[word.first + word.count] != ' ') {
            word.count++;
        }
        size_t start = out->size;
        if (kind == DAMAGE_NONE || draw(damager, 10) >= 3) {
            write_stretch(damager->text, word, out);
        } else if (kind == DAMAGE_NEAR) {
            damage_word(damager, word, out);
        } else {
            damage_randomly(damager, word, out);
        }
        buffer_add_repeated(out, ' ', out->size > start);
    }
    out->size -= out->size > 0;
}

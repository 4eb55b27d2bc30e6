/* The kinds of planted error, and how often each is made. */
#include "learn/damage.h"

#include "spelling/seen.h"
#include "text/utf8.h"

enum { MOST_DRAWS = 20, MOST_EDITS = 100, MOST_SOUNDS = 500 };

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

bool damager_start(Damager *damager, const ParallelText *text) {
    *damager = (Damager){.text = text};
    Buffer word = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < text->words.count; i++) {
        buffer_clear(&word);
        write_stretch(text, text->words.items[i].source, &word);
        ok = !word.failed &&
             key_add(&damager->vocabulary, fnv_add(FNV_START, buffer_span(&word))) != NOT_FOUND;
    }
    buffer_free(&word);
    return ok;
}

void damager_free(Damager *damager) {
    key_index_free(&damager->vocabulary);
}

/* Changes, drops or adds one letter. */
static void edit_word(Damager *damager, ItemRange word, Buffer *out) {
    const ParallelText *text = damager->text;
    size_t kind = draw(damager, 10);
    bool takes = kind < 7;
    size_t at = draw(damager, word.count + !takes);
    write_stretch(text, (ItemRange){word.first, at}, out);
    if (kind < 4 || !takes || word.count == 1) {
        utf8_add(out, draw_letter(damager, takes ? text->letters.items[word.first + at] : 0));
    }
    write_stretch(text, (ItemRange){word.first + at + takes, word.count - at - takes}, out);
}

void damage_word(Damager *damager, ItemRange word, Buffer *out) {
    size_t start = out->size;
    bool is_word = false;
    for (size_t i = 0; !is_word && i < MOST_EDITS; i++) {
        out->size = start;
        edit_word(damager, word, out);
        is_word = out->failed ||
                  key_find(&damager->vocabulary,
                           fnv_add(FNV_START, span_slice(buffer_span(out), start, out->size))) !=
                      NOT_FOUND;
    }
}

/* Draws a letter of the text, and gives the first letter of its reading, or 0 if it is silent. */
static uint32_t draw_sound(Damager *damager, uint32_t *letter) {
    const ParallelText *text = damager->text;
    const AlignedWord *word = &text->words.items[draw(damager, text->words.count)];
    size_t at = word->source.first + draw(damager, word->source.count);
    size_t reading = word->target;
    for (size_t i = word->source.first; i < at; i++) {
        reading += text->lengths[i];
    }
    *letter = text->letters.items[at];
    return text->lengths[at] ? text->letters.items[reading] : 0;
}

/* Changes a letter to another that the pairs read alike, if the draws find one. */
static void mishear_word(Damager *damager, ItemRange word, Buffer *out) {
    const uint32_t *letters = damager->text->letters.items + word.first;
    size_t at = draw(damager, word.count);
    uint32_t letter = 0;
    uint32_t sound = 0;
    for (size_t i = 0; letter != letters[at] && i < MOST_SOUNDS; i++) {
        sound = draw_sound(damager, &letter);
    }
    for (size_t i = 0;
         (draw_sound(damager, &letter) != sound || letter == letters[at]) && i < MOST_SOUNDS;) {
        i++;
    }
    write_stretch(damager->text, (ItemRange){word.first, at}, out);
    utf8_add(out, letter);
    write_stretch(damager->text, (ItemRange){word.first + at + 1, word.count - at - 1}, out);
}

/* Of ten errors, two each are a near word, a letter that sounds alike and another word's ending,
   and one each a word more, any other word, a lost space and a word less. */
static void plant_error(Damager *damager, ItemRange word, Buffer *out) {
    size_t kind = draw(damager, 10);
    ItemRange other = draw_word(damager);
    if (kind < 2) {
        damage_word(damager, word, out);
    } else if (kind < 4) {
        mishear_word(damager, word, out);
    } else if (kind < 6) {
        write_stretch(damager->text, (ItemRange){word.first, word.count - 1}, out);
        write_stretch(damager->text, (ItemRange){other.first + other.count - 1, 1}, out);
    } else if (kind < 8) {
        write_stretch(damager->text, (ItemRange){word.first, kind == 6 ? word.count + 1 : 0}, out);
        write_stretch(damager->text, other, out);
    } else if (kind == 8) {
        out->size -= out->size > 0;
        write_stretch(damager->text, word, out);
    }
}

void damage_segment(Damager *damager, ItemRange source, Buffer *out) {
    const uint32_t *letters = damager->text->letters.items;
    for (ItemRange word = {source.first, 0}; word.first < source.first + source.count;
         word = (ItemRange){word.first + word.count + 1, 0}) {
        while (letters[word.first + word.count] != ' ') {
            word.count++;
        }
        if (draw(damager, 2)) {
            write_stretch(damager->text, word, out);
        } else {
            plant_error(damager, word, out);
        }
        buffer_add_repeated(out, ' ', out->size && out->data[out->size - 1] != ' ');
    }
    out->size -= out->size > 0;
}

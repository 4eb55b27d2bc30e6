/* Between UTF-8 and characters that know their source. */
#include "text/characters.h"

#include "text/utf8.h"
#include "text/words.h"

bool characters_add(Characters *text, CharacterSpan more) {
    if (!ARRAY_RESERVE(*text, text->count + more.count)) {
        return false;
    }
    for (size_t i = 0; i < more.count; i++) {
        text->items[text->count++] = more.items[i];
    }
    return true;
}

bool characters_decode(Characters *text, Span input) {
    if (!ARRAY_RESERVE(*text, text->count + input.size)) {
        return false;
    }
    Character *items = text->items + text->count;
    size_t count = 0;
    bool in_word = false;
    for (size_t at = 0; at < input.size;) {
        uint32_t source = (uint32_t)at;
        uint32_t value = utf8_next(input, &at);
        if (!is_white_space(value)) {
            items[count++] = (Character){value, value, source, CHARACTER_LETTER, false, false};
            in_word = true;
        } else if (in_word) {
            items[count++] = (Character){' ', ' ', source, CHARACTER_SPACE, false, false};
            in_word = false;
        }
    }
    text->count += count - (count && !in_word);
    return true;
}

size_t characters_encode(CharacterSpan text, char inside, Buffer *out) {
    size_t words = 0;
    char gap = ' ';
    if (!buffer_reserve(out, text.count * 4 + 4)) {
        return 0;
    }
    char *end = out->data + out->size;
    for (size_t i = 0; i < text.count; i++) {
        const Character *character = &text.items[i];
        if (character_in_word(character)) {
            if (gap && words++) {
                *end++ = gap;
            }
            gap = 0;
            end += utf8_write(end, character->value);
        } else if (character->kind == CHARACTER_SPACE) {
            gap = ' ';
        } else if (!gap) {
            gap = inside;
        }
    }
    out->size = (size_t)(end - out->data);
    return words;
}

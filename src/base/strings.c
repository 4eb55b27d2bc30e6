/* Keeping a list of strings. */
#include "base/strings.h"

bool strings_adopt(Strings *strings, char *text) {
    if (text && ARRAY_PUSH(*strings, text)) {
        return true;
    }
    free(text);
    return false;
}

bool strings_add(Strings *strings, Span text) {
    return strings_adopt(strings, span_copy(text));
}

bool strings_contain(const Strings *strings, Span text) {
    for (size_t i = 0; i < strings->count; i++) {
        if (span_is(text, strings->items[i])) {
            return true;
        }
    }
    return false;
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void strings_sort(Strings *strings) {
    array_sort(strings->items, strings->count, sizeof *strings->items, compare_strings);
}

void strings_free(Strings *strings) {
    for (size_t i = 0; i < strings->count; i++) {
        free(strings->items[i]);
    }
    free(strings->items);
    *strings = (Strings){0};
}

/* Fuzzes the parser of markup files. The input is also the text for the conventions that it gives,
   for the shipped ones, and for the code that finds old tags and loops. */
#include "fuzz.h"
#include "table/conventions.h"
#include "text/repeats.h"
#include "text/utf8.h"
#include "text/words.h"

/* Markup only ever goes, and a text's pieces hold all of its words. */
static void apply(const Conventions *conventions, Span text) {
    Buffer scratch = {0};
    Span spoken = text;
    size_t words = 0;
    remove_markup(conventions, &spoken, &scratch, NULL, &(Error){0});
    Span rest = text;
    for (size_t taken = 1; taken; words += taken) {
        taken = next_word_or_mark(&rest, conventions, &(Span){0});
    }
    if (spoken.size > text.size || utf8_valid_size(spoken) != spoken.size ||
        words != count_words(text)) {
        abort();
    }
    buffer_free(&scratch);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Span text = {(const char *)data, size};
    Error error;
    Conventions *own = conventions_open_stored("folder", "input.markup", text, &error);
    if (own) {
        conventions_check(own, &(size_t){0}, &error);
        apply(own, text);
    }
    conventions_free(own);
    if (size && utf8_valid_size(text) == size && !memchr(data, '\0', size)) {
        Conventions *field = conventions_open("field", &error);
        if (field && (size % 2 || conventions_drop_tags(field, &error))) {
            field->old_tags = (TagRule)(size % 3);
            apply(field, text);
        }
        conventions_free(field);
        largest_surplus(text, (RunRule){.copies = 2, .surplus = 8});
    }
    return 0;
}

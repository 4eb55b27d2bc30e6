/* Fuzzes the parser of markup files. The input is also the text for the conventions that it gives,
   for the shipped ones, and for the code that finds tags, signs of markup and loops. */
#include "fuzz.h"
#include "table/conventions.h"
#include "text/markup_signs.h"
#include "text/repeats.h"
#include "text/tags.h"
#include "text/utf8.h"

static void need_valid(const Buffer *result, Span text) {
    if (result->size > text.size || utf8_valid_size(buffer_span(result)) != result->size) {
        abort();
    }
}

/* Frees the conventions, which may be NULL. */
static void apply(Conventions *conventions, Span text, Buffer *result) {
    if (conventions) {
        conventions_check(conventions, &(size_t){0}, &(Error){0});
        conventions_apply(conventions, text, result);
        need_valid(result, text);
    }
    conventions_free(conventions);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Span text = {(const char *)data, size};
    Buffer result = {0};
    Error error;
    apply(conventions_open_stored("folder", "input.markup", text, &error), text, &result);
    if (size && utf8_valid_size(text) == size && !memchr(data, '\0', size)) {
        apply(conventions_open("field", &error), text, &result);
        blank_tags(text, TAGS_ANYWHERE, &result);
        need_valid(&result, text);
        markup_signs_add(&(MarkupSigns){0}, text);
        largest_surplus(text, (RunRule){.copies = 2, .surplus = 8});
    }
    buffer_free(&result);
    return 0;
}

/* Decoding text files. */
#include "text/encoding.h"

#include "base/file.h"
#include "text/utf8.h"

bool decode_text(Buffer *content, const char *encoding, const char *file, Error *error) {
    if (encoding || utf8_valid_size(buffer_span(content)) != content->size) {
        return fail_input(error, file, 0, "not valid UTF-8");
    }
    return true;
}

bool read_text_file(const char *path, const char *encoding, Buffer *content, Error *error) {
    return file_read(path, content, error) && decode_text(content, encoding, path, error);
}

/* The public error type. */
#include "api/errors.h"

#include "text/message.h"

#include <stdlib.h>

struct of_error {
    Error error;
};

/* Stands in when there is no memory for the copy. */
static const of_error NO_MEMORY = {{.status = STATUS_NO_MEMORY, .message = "out of memory"}};

of_status publish(bool ok, const Error *error, of_error **out) {
    if (ok) {
        if (out) {
            *out = NULL;
        }
        return OF_OK;
    }
    if (out) {
        *out = malloc(sizeof **out);
        if (!*out) {
            *out = (of_error *)&NO_MEMORY;
            return error->status == STATUS_THRESHOLD ? OF_THRESHOLD : OF_NO_MEMORY;
        }
        (*out)->error = *error;
        copy_harmless((*out)->error.message, sizeof error->message, error->message);
    }
    return (of_status)error->status;
}

const char *of_error_message(const of_error *error) {
    return error ? error->error.message : "";
}

const char *of_error_file(const of_error *error) {
    return error && error->error.file[0] ? error->error.file : NULL;
}

size_t of_error_line(const of_error *error) {
    return error ? error->error.line : 0;
}

void of_error_free(of_error *error) {
    if (error != &NO_MEMORY) {
        free(error);
    }
}

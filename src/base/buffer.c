/* Growing a buffer and formatting into it. */
#include "base/buffer.h"

#include "base/array.h"

#include <math.h>
#include <stdio.h>

bool buffer_grow(Buffer *buffer, size_t extra) {
    if (buffer->failed || extra > SIZE_MAX / 4 ||
        !array_grow(&buffer->data, &buffer->capacity, size_max(buffer->size + extra + 1, 64), 1)) {
        buffer->failed = true;
    }
    return !buffer->failed;
}

void buffer_add_repeated(Buffer *buffer, char byte, size_t count) {
    if (buffer_reserve(buffer, count)) {
        memset(buffer->data + buffer->size, byte, count);
        buffer->size += count;
    }
}

static void add_digits(Buffer *buffer, uint64_t value, bool grouped) {
    char digits[32];
    size_t at = sizeof digits;
    for (unsigned place = 0; place == 0 || value; place++, value /= 10) {
        if (grouped && place && place % 3 == 0) {
            digits[--at] = ',';
        }
        digits[--at] = (char)('0' + value % 10);
    }
    buffer_add(buffer, (Span){digits + at, sizeof digits - at});
}

void buffer_add_unsigned(Buffer *buffer, uint64_t value) {
    add_digits(buffer, value, false);
}

void buffer_add_grouped(Buffer *buffer, uint64_t value) {
    add_digits(buffer, value, true);
}

/* Appends a value that has at most 15 digits, and is false for any other. Both sides of the
   division are exact, so it gives what reading the digits would give. */
static bool add_short_decimal(Buffer *buffer, double value) {
    for (uint64_t scale = 1; value * (double)scale < 1e15; scale *= 10) {
        uint64_t digits = (uint64_t)(value * (double)scale + 0.5);
        if ((double)digits / (double)scale == value) {
            buffer_add_unsigned(buffer, digits / scale);
            buffer_add_text(buffer, scale > 1 ? "." : "");
            while (scale /= 10) {
                buffer_add_byte(buffer, (char)('0' + digits / scale % 10));
            }
            return true;
        }
    }
    return false;
}

void buffer_add_double(Buffer *buffer, double value) {
    /* Counts, rates and times, which printf would write with no sign or exponent. */
    bool ordinary = value == 0 || (value >= 1e-3 && value < 1e15);
    if (isnan(value) || (ordinary && add_short_decimal(buffer, value))) {
        return;
    }
    char text[32];
    for (int digits = ordinary ? 16 : 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (digits == 17 || strtod(text, NULL) == value) {
            break;
        }
    }
    buffer_add_text(buffer, text);
}

void buffer_format_list(Buffer *buffer, const char *format, va_list arguments) {
    size_t needed = 63;
    while (buffer_reserve(buffer, needed)) {
        size_t room = buffer->capacity - buffer->size;
        va_list copy;
        va_copy(copy, arguments);
        int length = vsnprintf(buffer->data + buffer->size, room, format, copy);
        va_end(copy);
        if (length < 0) {
            buffer->failed = true;
        } else if ((size_t)length < room) {
            buffer->size += (size_t)length;
            return;
        }
        needed = (size_t)length;
    }
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_text(Buffer *buffer) {
    if (!buffer->data) {
        return "";
    }
    buffer->data[buffer->size] = '\0';
    return buffer->data;
}

char *buffer_release(Buffer *buffer) {
    char *text = NULL;
    if (buffer_reserve(buffer, 0)) {
        text = buffer->data;
        text[buffer->size] = '\0';
        buffer->data = NULL;
    }
    buffer_free(buffer);
    return text;
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}

char *format_text(const char *format, ...) {
    Buffer buffer = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&buffer, format, arguments);
    va_end(arguments);
    return buffer_release(&buffer);
}

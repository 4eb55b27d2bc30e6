/* Filling errors and sending warnings. */
#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Formats into `text`. What does not fit is cut between characters and ends in "...". */
PRINTF_LIKE(3, 0)
static void format_within(char *text, size_t size, const char *format, va_list arguments) {
    int length = vsnprintf(text, size, format, arguments);
    if (length < 0) {
        text[0] = '\0';
    } else if ((size_t)length >= size) {
        size_t end = size - sizeof "...";
        while (end > 0 && ((unsigned char)text[end] & 0xC0) == 0x80) {
            end--;
        }
        memcpy(text + end, "...", sizeof "...");
    }
}

void error_set(Error *error, Status status, const char *file, size_t line, const char *format,
               ...) {
    Error fresh = {.status = status, .line = line};
    snprintf(fresh.file, sizeof fresh.file, "%s", file ? file : "");
    va_list arguments;
    va_start(arguments, format);
    format_within(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    *error = fresh;
}

void error_offer(Error *error, const char *option, Span value, const char *format, ...) {
    char sample[320];
    va_list arguments;
    va_start(arguments, format);
    format_within(sample, sizeof sample, format, arguments);
    va_end(arguments);
    size_t room = sizeof error->choices - error->choices_size;
    int length = snprintf(error->choices + error->choices_size, room, "%s%c%.*s%c%s", option, '\0',
                          (int)value.size, value.size ? value.data : "", '\0', sample);
    if (length < 0 || (size_t)length >= room) {
        error->choices_omitted++;
        return;
    }
    error->choices_size += (size_t)length + 1;
    error->choice_count++;
}

ErrorChoice error_choice(const Error *error, size_t index) {
    ErrorChoice choice;
    const char *next = error->choices;
    do {
        choice.option = next;
        choice.value = choice.option + strlen(choice.option) + 1;
        choice.sample = choice.value + strlen(choice.value) + 1;
        next = choice.sample + strlen(choice.sample) + 1;
    } while (index-- > 0);
    return choice;
}

void error_set_system(Error *error, Status status, const char *file, const char *action) {
    int number = errno;
    if (number == ENOMEM) {
        fail_memory(error);
    } else {
        error_set(error, status, file, 0, "%s: %s", action, strerror(number));
    }
}

void report_ambiguity(const Listener *listener, const Error *question, size_t words) {
    if (listener && listener->ambiguity) {
        listener->ambiguity(listener->context, question, words);
    }
}

void warn(const Listener *listener, const char *format, ...) {
    if (!listener || !listener->warning) {
        return;
    }
    char message[6144];
    va_list arguments;
    va_start(arguments, format);
    format_within(message, sizeof message, format, arguments);
    va_end(arguments);
    listener->warning(listener->context, message, NULL);
}

static void format_message(char *message, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);

static void format_message(char *message, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    format_within(message, size, format, arguments);
    va_end(arguments);
}

void warn_about(const Listener *listener, const char *file, const char *quoted, const char *format,
                ...) {
    if (!listener || !listener->warning) {
        return;
    }
    char shareable[2048];
    char message[6144];
    va_list arguments;
    va_start(arguments, format);
    format_within(shareable, sizeof shareable, format, arguments);
    va_end(arguments);
    format_message(message, sizeof message, "%s%s%s%s%s", file ? file : "", file ? ": " : "",
                   shareable, quoted ? ": " : "", quoted ? quoted : "");
    listener->warning(listener->context, message, shareable);
}

void report_progress(const Listener *listener, const char *task, size_t done, size_t total) {
    if (listener && listener->progress) {
        listener->progress(listener->context, task, done, total);
    }
}

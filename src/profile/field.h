/* A value in a profile's JSON with the file that it stands in, and reading steps from one. */
#pragma once

#include "base/json.h"
#include "profile/steps.h"

typedef struct {
    const cJSON *value; /* NULL when absent */
    const LoadedFile *source;
    const char *key; /* the nearest key, for messages */
} Field;

/* An object's member, or an item of an array or object. */
Field field_member(Field object, const char *key);
Field field_item(Field container, const cJSON *item);

/* cJSON keeps no places, so this is the first line with the field's text or else its key; 0 if
   there is none. */
size_t field_line(Field field);

#define fail_field(error, field, ...)                                                              \
    fail_input(error, (field).source->place, field_line(field), __VA_ARGS__)

/* Refuses all but an object whose keys are distinct and among `keys`, a list like "a, b, c". */
bool field_check_keys(Field object, const char *keys, Error *error);

/* Copies a string that is not empty into the profile. An absent field gives NULL, or an error if
   `required`. */
bool field_text(Profile *profile, Field field, bool required, const char **text, Error *error);

/* Loads the table that the field names, once, and gives its index in the profile. */
bool field_table(Profile *profile, Field field, size_t *index, Error *error);

/* Appends a list of steps, in which "reference" stands for the reference's. */
bool field_steps(Profile *profile, Field field, Steps *steps, Error *error);
bool add_steps(Steps *steps, const Steps *more, Error *error);

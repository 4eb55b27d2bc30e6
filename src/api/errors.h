/* Handing internal errors to the library's caller. */
#pragma once

#include "base/json.h"
#include "orthofold.h"

/* The outcome of a public call: OF_OK when `ok`, and otherwise the status of `error`, with a copy
   in `*out` unless `out` is NULL. */
of_status publish(bool ok, const Error *error, of_error **out);

/* The cause, and a line for each choice. The caller frees it. NULL when memory runs out. */
char *message_with_choices(const Error *error);

/* Adds "error", with the cause, the place and the choices of a refusal. */
void put_question(JsonBuilder *json, cJSON *parent, const Error *error);

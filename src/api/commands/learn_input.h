/* Reading and joining the two writings that `learn --pairs` is given. */
#ifndef ORTHOFOLD_API_COMMANDS_LEARN_INPUT_H
#define ORTHOFOLD_API_COMMANDS_LEARN_INPUT_H

#include "api/call.h"
#include "learn/lesson.h"
#include "table/conventions.h"

/* Adds the pairs to a lesson that has been started, and prepares it. `conventions` may be NULL. */
bool read_pairs(Call *call, const Conventions *conventions, Lesson *lesson);

#endif

/* Reading and joining the two writings that `learn --pairs` is given. */
#pragma once

#include "api/call.h"
#include "learn/lesson.h"
#include "table/conventions.h"

/* Adds the pairs to a lesson that has been started, and prepares it. `conventions` may be NULL. */
bool read_pairs(Call *call, const Conventions *conventions, Lesson *lesson);

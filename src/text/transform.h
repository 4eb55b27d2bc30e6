/* ICU transforms as steps. Each word is transformed on its own. */
#pragma once

#include "text/characters.h"

/* One thread uses it at a time, but any may copy it. */
typedef struct Transform Transform;

/* `script` names the script that the transform reads. If it is NULL, the id says: "Greek-Latin"
   reads Greek. NULL on failure, with an error that names no file. */
Transform *transform_open(const char *id, const char *script, Error *error);
/* NULL when memory runs out. */
Transform *transform_copy(const Transform *transform);
void transform_free(Transform *transform);

/* Letters left in the source script come out as missed. False when memory runs out. */
bool transform_apply(Transform *transform, CharacterSpan text, Characters *out);

/* The version of the ICU library that is loaded, as "72.1". */
typedef struct {
    char text[24];
} IcuVersion;

IcuVersion icu_version(void);

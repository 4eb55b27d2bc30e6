/* The nested fields of a task that Label Studio exports. */
#pragma once

#include "read/json_scan.h"

/* Makes "data" the task's audio, and "annotations" or a list under "transcription" one text.
   Leaves any other field as it is, and also one with several annotations or kinds of text. */
bool unwrap_task(Source *source, Span *key, JsonValue *value);

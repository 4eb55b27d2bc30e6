/* JSON that holds a record for each segment. */
#pragma once

#include "read/json_scan.h"

/* `object` is the file's only value, or NULL. */
bool read_records(Source *source, const JsonValue *object);

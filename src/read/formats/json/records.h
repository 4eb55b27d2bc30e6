/* JSON that holds a record for each segment. */
#ifndef ORTHOFOLD_READ_FORMATS_JSON_RECORDS_H
#define ORTHOFOLD_READ_FORMATS_JSON_RECORDS_H

#include "read/json_scan.h"

/* `object` is the file's only value, or NULL. */
bool read_records(Source *source, const JsonValue *object);

#endif

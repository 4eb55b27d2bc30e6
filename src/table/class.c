/* Character classes, with Unicode's properties from ICU. */
#include "table/parser.h"

#include <stdio.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>

bool class_built_in(Span name, Class *class) {
    *class = (Class){.name = name};
    if (span_is(name, "any")) {
        class->categories = UINT32_MAX;
        return true;
    }
    char text[64];
    if (!name.size || name.size >= sizeof text || name.data[0] < 'A' || name.data[0] > 'Z') {
        return false;
    }
    snprintf(text, sizeof text, "%.*s", SPAN_ARGS(name));
    int32_t categories = u_getPropertyValueEnum(UCHAR_GENERAL_CATEGORY_MASK, text);
    if (categories != UCHAR_INVALID_CODE) {
        class->categories = (uint32_t)categories;
        return true;
    }
    class->script = u_getPropertyValueEnum(UCHAR_SCRIPT, text);
    class->has_script = class->script >= 0;
    return class->has_script;
}

void class_add_part(Class *class, uint32_t part) {
    if (!memchr(class->parts, (int)part, class->part_count)) {
        class->parts[class->part_count++] = (uint8_t)part;
    }
}

static bool has_property(const Class *class, uint32_t value) {
    UErrorCode status = U_ZERO_ERROR;
    return (class->categories && class->categories & U_GET_GC_MASK((UChar32)value)) ||
           (class->has_script && (int)uscript_getScript((UChar32)value, &status) == class->script);
}

static bool has_own_member(const Class *class, uint32_t value) {
    for (size_t i = 0; i < class->ranges.count; i++) {
        if (value >= class->ranges.items[i].first && value <= class->ranges.items[i].last) {
            return true;
        }
    }
    return has_property(class, value);
}

bool class_search(const Table *table, const Class *class, uint32_t value) {
    bool found = has_own_member(class, value);
    for (size_t i = 0; !found && i < class->part_count; i++) {
        found = has_own_member(&table->classes.items[class->parts[i]], value);
    }
    return found;
}

static void fill_direct(Class *class) {
    for (size_t i = 0; i < class->ranges.count; i++) {
        Range range = class->ranges.items[i];
        for (uint32_t value = range.first; value <= range.last && value < DIRECT_LIMIT; value++) {
            class->direct[value / 64] |= (uint64_t)1 << (value % 64);
        }
    }
    for (uint32_t value = 0; (class->categories || class->has_script) && value < DIRECT_LIMIT;
         value++) {
        class->direct[value / 64] |= (uint64_t)has_property(class, value) << (value % 64);
    }
}

void classes_compile(Class *classes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        fill_direct(&classes[i]);
    }
    for (size_t i = 0; i < count; i++) {
        /* The list grows while it is read, so parts of parts count and circles do no harm. */
        for (size_t at = 0; at < classes[i].part_count; at++) {
            const Class *part = &classes[classes[i].parts[at]];
            for (size_t inner = 0; inner < part->part_count; inner++) {
                class_add_part(&classes[i], part->parts[inner]);
            }
            for (size_t word = 0; word < COUNT_OF(part->direct); word++) {
                classes[i].direct[word] |= part->direct[word];
            }
        }
    }
}

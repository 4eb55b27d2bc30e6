/* Character classes, with Unicode's properties from ICU. */
#include "table/class.h"

#include "base/error.h"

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
    int32_t found = u_getPropertyValueEnum(UCHAR_GENERAL_CATEGORY_MASK, text);
    if (found != UCHAR_INVALID_CODE) {
        class->categories = (uint32_t)found;
        return true;
    }
    found = u_getPropertyValueEnum(UCHAR_SCRIPT, text);
    if (found < 0 || (size_t)found >= COUNT_OF(class->scripts)) {
        return false;
    }
    class->has_scripts = class->scripts[found] = true;
    return true;
}

static bool has_property(const Class *class, uint32_t value) {
    if (class->categories && class->categories & U_GET_GC_MASK((UChar32)value)) {
        return true;
    }
    UErrorCode status = U_ZERO_ERROR;
    int script = class->has_scripts ? uscript_getScript((UChar32)value, &status) : -1;
    return script >= 0 && (size_t)script < COUNT_OF(class->scripts) && class->scripts[script];
}

bool class_search(const Class *class, uint32_t value) {
    for (size_t i = 0; i < class->ranges.count; i++) {
        if (value >= class->ranges.items[i].first && value <= class->ranges.items[i].last) {
            return true;
        }
    }
    return has_property(class, value);
}

static void fill_direct(Class *class) {
    for (size_t i = 0; i < class->ranges.count; i++) {
        Range range = class->ranges.items[i];
        for (uint32_t value = range.first; value <= range.last && value < DIRECT_LIMIT; value++) {
            class->direct[value / 64] |= (uint64_t)1 << (value % 64);
        }
    }
    for (uint32_t value = 0; (class->categories || class->has_scripts) && value < DIRECT_LIMIT;
         value++) {
        class->direct[value / 64] |= (uint64_t)has_property(class, value) << (value % 64);
    }
}

/* Takes in the part's first `range_count` ranges, which are its own, and its properties. */
static bool absorb(Class *class, const Class *part, size_t range_count) {
    class->categories |= part->categories;
    class->has_scripts |= part->has_scripts;
    for (size_t i = 0; i < COUNT_OF(class->scripts); i++) {
        class->scripts[i] |= part->scripts[i];
    }
    for (size_t i = 0; i < COUNT_OF(class->direct); i++) {
        class->direct[i] |= part->direct[i];
    }
    for (size_t i = 0; i < range_count; i++) {
        if (part->ranges.items[i].last >= DIRECT_LIMIT &&
            !ARRAY_PUSH(class->ranges, part->ranges.items[i])) {
            return false;
        }
    }
    return true;
}

bool classes_compile(Class *classes, size_t count) {
    size_t own_ranges[MOST_CLASSES];
    /* Warshall's closure, so that parts of parts count and circles do no harm. */
    for (size_t through = 0; through < count; through++) {
        own_ranges[through] = classes[through].ranges.count;
        fill_direct(&classes[through]);
        for (size_t i = 0; i < count; i++) {
            for (size_t part = 0; classes[i].parts[through] && part < count; part++) {
                classes[i].parts[part] |= classes[through].parts[part];
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t part = 0; part < count; part++) {
            if (part != i && classes[i].parts[part] &&
                !absorb(&classes[i], &classes[part], own_ranges[part])) {
                return false;
            }
        }
    }
    return true;
}

bool is_word_edge(uint32_t value) {
    return U_GET_GC_MASK((UChar32)value) & (U_GC_P_MASK | U_GC_S_MASK);
}

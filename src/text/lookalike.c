/* What Unicode hints that a character might stand for: decompositions, names and confusables. */
#include "text/unicode.h"
#include "text/utf8.h"

#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/uspoof.h>
#include <unicode/ustring.h>
#include <unicode/utrans.h>

enum { MAX_UNITS = 32 };

Label without_marks(uint32_t codepoint) {
    Label label = {{0}};
    UChar units[MAX_UNITS];
    UChar32 parts[MAX_UNITS];
    int32_t count = 0;
    UErrorCode status = U_ZERO_ERROR;
    const UNormalizer2 *nfkd = unorm2_getNFKDInstance(&status);
    int32_t size = unorm2_getDecomposition(nfkd, (UChar32)codepoint, units, MAX_UNITS, &status);
    if (size > 0) {
        u_strToUTF32(parts, MAX_UNITS, &count, units, size, &status);
    }
    for (size_t i = 0, end = 0; U_SUCCESS(status) && i < (size_t)count; i++) {
        if (!is_mark_or_format((uint32_t)parts[i]) && end + U8_MAX_LENGTH < sizeof label.text) {
            end += utf8_write(label.text + end, (uint32_t)parts[i]);
        }
    }
    return label;
}

Label base_by_name(uint32_t codepoint) {
    Label name = character_name(codepoint);
    char *rest = strstr(name.text, " WITH ");
    UErrorCode status = U_ZERO_ERROR;
    if (!rest) {
        return (Label){{0}};
    }
    *rest = '\0';
    UChar32 base = u_charFromName(U_UNICODE_CHAR_NAME, name.text, &status);
    return U_SUCCESS(status) ? character_text((uint32_t)base) : (Label){{0}};
}

Label confusable_skeleton(uint32_t codepoint) {
    Label label = {{0}};
    UErrorCode status = U_ZERO_ERROR;
    USpoofChecker *checker = uspoof_open(&status);
    uspoof_getSkeletonUTF8(checker, 0, character_text(codepoint).text, -1, label.text,
                           sizeof label.text - 1, &status);
    uspoof_close(checker);
    return U_SUCCESS(status) ? label : (Label){{0}};
}

static void romanise(const UTransliterator *latin, const char *text, UChar units[MAX_UNITS],
                     UErrorCode *status) {
    int32_t size = 0;
    u_strFromUTF8(units, MAX_UNITS - 1, &size, text, -1, status);
    int32_t limit = size;
    utrans_transUChars(latin, units, &size, MAX_UNITS - 1, 0, &limit, status);
    units[U_SUCCESS(*status) ? size : 0] = 0;
}

bool sound_alike(const char *first, const char *second) {
    UChar units[2][MAX_UNITS];
    UErrorCode status = U_ZERO_ERROR;
    UTransliterator *latin =
        utrans_openU(u"Any-Latin; NFD; [:M:] Remove", -1, UTRANS_FORWARD, NULL, 0, NULL, &status);
    romanise(latin, first, units[0], &status);
    romanise(latin, second, units[1], &status);
    utrans_close(latin);
    return U_SUCCESS(status) && u_strcmp(units[0], units[1]) == 0;
}

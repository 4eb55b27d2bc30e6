/* Running in the C locale, so that numbers read and print alike whatever the host program set. */
#ifndef ORTHOFOLD_BASE_LOCALE_H
#define ORTHOFOLD_BASE_LOCALE_H

#include "base/error.h"

#include <locale.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

typedef struct {
    locale_t ours, theirs;
} LocaleScope;

/* Affects the calling thread only. Leave the scope also after a failure. */
static inline bool locale_enter(LocaleScope *scope, Error *error) {
    scope->ours = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    scope->theirs = scope->ours ? uselocale(scope->ours) : (locale_t)0;
    return scope->ours || fail_memory(error);
}

static inline void locale_leave(const LocaleScope *scope) {
    if (scope->ours) {
        uselocale(scope->theirs);
        freelocale(scope->ours);
    }
}

#endif

/* Profiles made of text in memory, for the tests of tables, models and the converter. */
#pragma once

#include "base/buffer.h"
#include "profile/convert.h"

#define TABLE_HEADING "format 1\nname t\nversion 1\n"
#define PROFILE_START "{\"format\": 1, \"name\": \"p\", \"version\": 1, "

/* A profile whose reference and only stage run the table "a", with these rules after a heading of
   three lines. It may include "b", whose rules are `included`. NULL on failure. */
Profile *open_rules(const char *rules, const char *included, Error *error);

/* Asserts what the profile's last stage makes of a text. */
void assert_converts(const Profile *profile, const char *text, const char *expected);

/* Appends symbols as in "k(|i)r[ۊ]": unmapped characters stand in brackets if they stay and in
   angle brackets if they became a space, and a separator is a slash. */
void write_symbols(Symbols symbols, Buffer *out);

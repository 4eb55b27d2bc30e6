/* Reading times as people write them. */
#pragma once

#include "base/span.h"

/* A transcript's clock starts within this many seconds, and a time of day seldom does. */
enum { LATEST_FIRST_CLOCK = 60 };

/* Reads "12.5", "12,5", "1e-3", "01:02.5" or "00:01:02,500". The unit is that of a bare number,
   and seconds where there is a colon. */
bool parse_time(Span text, double *time);

/* Reads a duration of ISO 8601, such as "PT1M2.5S" or "P1DT2H". */
bool parse_duration(Span text, double *seconds);

/* As parse_time, but also "1.5s" and "PT1M2.5S". */
bool parse_time_with_unit(Span text, double *time);

/* Whether such a time is in seconds by its form, and is no bare number. */
bool states_unit(Span text);

/* Cuts "0:01-0:03", "1.5 --> 3" or "[1.5, 3]" into two times. The end may be "null" or "None". */
bool split_time_range(Span text, Span range[2]);

/* How many of a file's units make a second, as the time that a word takes tells: 1 or 1000, or 0
   if neither fits. `whole` says that the numbers have no fractions. */
double units_per_second(double total, size_t words, bool whole);

/* For that purpose. In scripts that have no spaces, a word is a few characters. */
size_t count_paced_words(Span text);

/* Whether parse_time refuses the text only because a minute or an hour has no such part. */
bool is_impossible_clock(Span text);

#pragma once

#include "text/unicode.h"

#define is_word_edge is_punctuation_or_symbol

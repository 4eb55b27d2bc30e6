/* From options to Settings. */
#pragma once

#include "api/options.h"

/* Refuses options that `command` lacks, and those that cannot go together. The settings borrow from
   the options. It needs the C locale. */
bool settings_fill(const of_options *options, Command command, Settings *settings, Error *error);

/* Stores one option's values, which were checked, and which the settings then borrow. */
void settings_store(const of_option *option, const Strings *values, Settings *settings);

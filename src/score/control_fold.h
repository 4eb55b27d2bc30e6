/* The shipped profiles that put a control and a hypothesis in one spelling of their own script. */
#pragma once

#include "score/scoring.h"

/* Opens the one that the settings name, or else the one for the control's letters. NULL on
   failure. */
Profile *control_fold_open(const Scoring *scoring, Error *error);

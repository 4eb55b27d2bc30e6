/* Moved. */
#pragma once

#include "corpus/corpus.h"

/* The changes between two results folders, for people. */
#pragma once

#include "report/text/document.h"
#include "score/changes.h"

void describe_changes(const Changes *changes, Document *document);

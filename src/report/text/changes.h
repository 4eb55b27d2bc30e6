/* The changes between two results folders, for people. */
#ifndef ORTHOFOLD_REPORT_TEXT_CHANGES_H
#define ORTHOFOLD_REPORT_TEXT_CHANGES_H

#include "report/text/document.h"
#include "score/changes.h"

void describe_changes(const Changes *changes, Document *document);

#endif

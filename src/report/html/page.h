/* report.html: the results as one page that needs nothing else. */
#ifndef ORTHOFOLD_REPORT_HTML_H
#define ORTHOFOLD_REPORT_HTML_H

#include "report/confusions.h"

bool html_write(const Scoring *scoring, const cJSON *summary, const Confusions *confusions,
                Stream *stream, Error *error);

#endif

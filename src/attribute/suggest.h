/* From an audit's evidence to suggested mappings. */
#pragma once

#include "attribute/audit.h"

/* Gives the audit a finding for each entry of `log`, with its suggestions, and puts the costliest
   first. The log must outlive the audit, to which nothing may be added afterwards. */
bool audit_finish(Audit *audit, const UnmappedLog *log, Error *error);

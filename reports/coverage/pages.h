/* genhtml's pages. */
#ifndef LOCKSTEP_REPORTS_COVERAGE_PAGES_H
#define LOCKSTEP_REPORTS_COVERAGE_PAGES_H

#include "reports/coverage/checkout.h"

/* Replaces the folder `html` in `folder`. genhtml would add up the records of a line, so it is
 * given the lowest count. Returns NULL, or why there are no pages. */
const char *write_coverage_pages(Workspace *workspace, const Checkout *checkout,
                                 const Tracefile *tracefile, const char *folder);

#endif

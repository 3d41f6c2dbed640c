/* What `lockstep report` writes. */
#ifndef LOCKSTEP_REPORTS_PAGE_PAGE_H
#define LOCKSTEP_REPORTS_PAGE_PAGE_H

#include "reports/page/dossier.h"
#include "reports/page/markup.h"

/* One HTML file, which loads nothing and runs no script. */
void write_page(const Sheet *sheet, const Dossier *dossier);
/* Markdown, short enough for a comment on a pull request. */
void write_summary(const Sheet *sheet, const Dossier *dossier);

/* The parts of the page. */
void put_finding(const Sheet *sheet, const Filed *filed, int number);
void put_fuzzing_chart(const Sheet *sheet, const json_t *campaign);
void put_speed_chart(const Sheet *sheet, const json_t *report);

#endif

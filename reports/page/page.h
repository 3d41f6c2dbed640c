/* What `lockstep report` writes. */
#ifndef LOCKSTEP_REPORTS_PAGE_PAGE_H
#define LOCKSTEP_REPORTS_PAGE_PAGE_H

#include "reports/page/markup.h"
#include "reports/page/overview.h"

/* One HTML file, which loads nothing and runs no script. */
void write_page(const Writer *writer, const Overview *overview);
/* Markdown, short enough for a comment on a pull request. */
void write_summary(const Writer *writer, const Overview *overview);

/* The parts of the page. */
void put_finding(const Writer *writer, const ListedFinding *listed, int number);
void put_fuzzing_chart(const Writer *writer, const CampaignReport *campaign);
void put_speed_chart(const Writer *writer, const SpeedReport *report);
void put_speed_curves(const Writer *writer, const SpeedReport *report);

#endif

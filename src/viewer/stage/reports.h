/* The facts that the stage tells. */
#pragma once

#include "viewer/stage/stage.h"

/* "table": the rows of the option table. */
void viewer_report_table(const viewer_stage *stage);
/* "options": their values. */
void viewer_report_options(const viewer_stage *stage);
/* "state": the time, and how far the picture is. */
void viewer_report_state(const viewer_stage *stage);
/* "passes": the times of the frames since the last such report. Gives a frame's milliseconds, less
 * those of fluids, which no smaller picture would save. */
double viewer_report_passes(const viewer_stage *stage);

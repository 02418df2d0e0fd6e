/* How fine a volume's voxels need to be, and may be. */
#pragma once

#include "world/showing.h"

/* Sticks to the volume's last mip until the viewer is well past the distance for the next. */
uint32_t brume_mip_for_viewer(const brume_showing *showing, const brume_viewer *viewer);
/* Makes the largest volumes coarser until the frames that show fit, with a warning. */
void brume_mips_fit_budget(brume_showings *showings, uint64_t budget_bytes, const brume_log *log);

/* The table by which paths sample a sky's picture. */
#pragma once

#include "format/sky.h"
#include "render/path/source_layout.h"

enum {
    BRUME_SKY_CELLS = BRUME_SKY_TABLE_WIDTH * BRUME_SKY_TABLE_HEIGHT
};

/* The caller frees its BRUME_SKY_CELLS cells. */
brume_sky_cell *brume_sky_table_build(const brume_sky_data *sky);

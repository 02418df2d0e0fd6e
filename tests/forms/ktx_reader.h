/* Reading a KTX 2.0 file by its specification, with none of Brume's own declarations. */
#pragma once

#include "forms/fixture.h"

typedef struct ktx_level {
    uint32_t format, width, height, level_count;
    brume_writer blocks; /* the caller frees them */
} ktx_level;

/* Checks the whole file first. */
ktx_level read_ktx(brume_bytes file, uint32_t level);

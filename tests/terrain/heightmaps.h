/* Heightmaps for tests, in scratch files. */
#pragma once

#include "support/support.h"

#include <spng.h>

typedef struct test_heightmap {
    int width, height;
    double (*value)(int column, int row); /* from 0 to 1 for a PNG */
} test_heightmap;

/* With 8 or 16 bits a sample. */
test_path save_png(const char *name, test_heightmap map, enum spng_color_type type, int bits);
test_path save_exr(const char *name, test_heightmap map);

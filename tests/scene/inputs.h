/* Small input files, written into the scratch folder. Each call gives the file's path. */
#pragma once

#include "support/support.h"

test_path write_bytes(const char *name, const void *bytes, size_t size);

/* Single quotes become double ones, so that JSON reads well in C. */
test_path write_text(const char *name, const char *format, ...) BRUME_PRINTF(2);

/* An OBJ box from the origin to (x, y, z). */
test_path write_box(const char *name, double x, double y, double z);

/* A .bvol of 8x16x8 voxels of density 1, a metre apart, the first of them at the origin. */
test_path write_column(const char *name);

/* Short ways to put volumes into the test's world. */
#pragma once

#include "fixture.h"

/* It is ready. */
brume_grid add_grid(brume_grid_desc desc);
brume_grid add_grid_file(test_path path);
brume_volume add_volume(brume_volume_desc desc);

/* A .bvol whose frame k is a cube of `side` voxels, of values from k + 1/2 to k + 1. */
test_path write_counting_file(const char *name, int frame_count, int side, double fps);
/* Which frame of such a file a medium shows. */
int counted_frame(const brume_snapshot_volume *medium);

double transmittance_between(brume_dvec3 from, brume_dvec3 to);
#define POINT(x, y, z) ((brume_dvec3){{(x), (y), (z)}})

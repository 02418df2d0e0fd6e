/* What the tests of VDB files share. A volume lasts until the next one is packed, and a frame until
 * the next one is loaded. */
#pragma once

#include "format/bvol.h"
#include "support/transcoding.h"
#include "support/vdb_writer.h"

/* `path` may be a pattern or a folder, and the settings null. Null if it is refused. */
const brume_bvol *try_pack(const char *path, const char *settings_json);
const brume_bvol *pack(test_path path, const char *settings_json);
const brume_volume_frame *load(const brume_bvol *volume, uint32_t frame, uint32_t mip);

#define assert_refused(path, settings_json, cause)                                                 \
    do {                                                                                           \
        assert_null(try_pack((path).text, settings_json));                                         \
        assert_contains(latest.error.message, cause);                                              \
    } while (0)

/* Writes the grids to the scratch file "volume.vdb" and packs it. */
#define PACK_GRIDS(settings_json, ...)                                                             \
    (VDB_WRITE(scratch_path("volume.vdb").text, __VA_ARGS__),                                      \
     pack(scratch_path("volume.vdb"), settings_json))

/* A cube of voxels around the origin. */
#define VOXELS_WITHIN(reach) .first = {-(reach), -(reach), -(reach)}, .last = {reach, reach, reach}

/* 1 at the origin and 0 from a distance of 10 on. Its integral along a diameter is 40 / 3. */
double soft_ball(brume_dvec3 point);

/* Points are in the file's own space. */
double value_at(const brume_brick_grid *grid, brume_dvec3 point, uint32_t component);
double smoke_at(const brume_volume_frame *frame, double x, double y, double z);
/* The integral of the smoke along an axis, through a point, across the frame's bounds. */
double smoke_depth(const brume_volume_frame *frame, brume_dvec3 point, int axis);

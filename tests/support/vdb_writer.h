/* Writing VDB files in tests, with OpenVDB itself. Link brume_test_vdb. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "base/affine.h"

typedef enum vdb_type {
    VDB_FLOAT,
    VDB_HALF, /* a float grid saved as half floats */
    VDB_DOUBLE,
    VDB_INTEGER,
    VDB_VECTOR, /* a value v is stored as (v, 2v, -2v) */
    VDB_POINTS, /* an empty point grid */
} vdb_type;

typedef enum vdb_storage {
    VDB_BLOSC,
    VDB_ZIP,
    VDB_RAW,
    VDB_STREAMED, /* without the offsets that let a reader skip a grid */
} vdb_storage;

/* Zero is the default everywhere. */
typedef struct vdb_grid {
    const char *name;
    vdb_type type;
    int first[3], last[3];       /* the voxels to set; both ends are included */
    bool shares_previous_voxels; /* an instance of the grid before it */
    /* Asked for each voxel's centre in the file's space. Voxels that get 0 stay inactive. */
    double (*field)(brume_dvec3 point);
    /* Without a field, a float grid's box is filled with this, as tiles where they fit. */
    double constant;
    brume_affine volume_from_voxel; /* the identity */
    double frustum_taper;           /* above 0: the box is a frustum, 1 wide in front and 1 deep */
    double level_set_width;         /* above 0: the field is a distance, active only within this */
} vdb_grid;

void vdb_write(const char *path, vdb_storage storage, const vdb_grid *grids, size_t count);

#define VDB_WRITE(path, ...)                                                                       \
    vdb_write(path, VDB_BLOSC, (const vdb_grid[]){__VA_ARGS__},                                    \
              sizeof((const vdb_grid[]){__VA_ARGS__}) / sizeof(vdb_grid))

/* Cubic voxels, with voxel (0, 0, 0) at the origin. */
static inline brume_affine vdb_voxels_of_size(double size) {
    const brume_affine affine = {{{size, 0, 0, 0}, {0, size, 0, 0}, {0, 0, size, 0}}};
    return affine;
}

#ifdef __cplusplus
}
#endif

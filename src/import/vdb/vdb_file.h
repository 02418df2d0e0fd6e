/* The OpenVDB library, which has no C API of its own. For C and C++. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "base/affine.h"
#include "base/error.h"

typedef struct brume_vdb_file brume_vdb_file;
typedef struct brume_vdb_grid brume_vdb_grid;

typedef enum brume_vdb_kind {
    BRUME_VDB_OTHER, /* points, or a type that the library does not know */
    BRUME_VDB_REAL,
    BRUME_VDB_INTEGER,
    BRUME_VDB_VECTOR,
} brume_vdb_kind;

/* What a file says of a grid. The strings last as long as the file. */
typedef struct brume_vdb_entry {
    const char *name, *type_name;
    brume_vdb_kind kind;
    bool is_fog, is_level_set;
    int64_t voxel_count; /* active ones; -1 if the file does not say */
} brume_vdb_entry;

/* A leaf of 8x8x8 voxels, which run along z first, or a larger cube that holds one value. */
typedef struct brume_vdb_block {
    int32_t first[3], side;
    uint32_t value_count; /* 512 or 1 */
    uint32_t width;       /* floats in a value: 1 or 3 */
    const float *values;
    const bool *is_active; /* for each value */
} brume_vdb_block;

typedef void brume_vdb_visitor(void *user, const brume_vdb_block *block);

const char *brume_vdb_version(void);

/* Lists the grids. Null after a failure. Errors from this header leave out the file's name. */
brume_vdb_file *brume_vdb_open(const char *path, brume_error *error);
void brume_vdb_close(brume_vdb_file *file);
size_t brume_vdb_entry_count(const brume_vdb_file *file);
brume_vdb_entry brume_vdb_entry_at(const brume_vdb_file *file, size_t index);

/* Reads a grid whose kind is not BRUME_VDB_OTHER. Null after a failure. */
brume_vdb_grid *brume_vdb_grid_read(brume_vdb_file *file, size_t index, brume_error *error);
void brume_vdb_grid_free(brume_vdb_grid *grid);

/* Visits every leaf and tile, active or not, always in the same order. */
void brume_vdb_grid_visit(const brume_vdb_grid *grid, brume_vdb_visitor *visit, void *user);

/* False if the transform is a frustum, which only the two functions after this one can follow. */
bool brume_vdb_grid_affine(const brume_vdb_grid *grid, brume_affine *volume_from_voxel);
brume_dvec3 brume_vdb_volume_from_voxel(const brume_vdb_grid *grid, brume_dvec3 point_voxel);
brume_dvec3 brume_vdb_voxel_from_volume(const brume_vdb_grid *grid, brume_dvec3 point_volume);

#ifdef __cplusplus
}
#endif

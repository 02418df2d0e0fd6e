/* Dense floats as an OpenVDB file. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct brume_vdb_channel {
    const char *name;
    const float *values;      /* along x first */
    uint32_t component_count; /* 1 or 3 */
} brume_vdb_channel;

typedef struct brume_vdb_contents {
    const uint32_t *counts;
    const double (*volume_from_voxel)[4]; /* three rows */
    const brume_vdb_channel *channels;
    size_t channel_count;
} brume_vdb_contents;

/* Voxels that are 0 are inactive. The caller frees the result, which is null if memory ran out. */
char *brume_vdb_encode(const brume_vdb_contents *contents, size_t *size);

#ifdef __cplusplus
}
#endif

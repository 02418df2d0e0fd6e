/* Accessors, as tightly packed floats or indices that last as long as the import. */
#pragma once

#include "import/gltf/components.h"
#include "import/gltf/document.h"

typedef struct brume_gltf_values {
    const float *values; /* null if the accessor is absent or faulty */
    size_t count;        /* of elements */
    uint32_t width;      /* floats in an element; matrices are column by column */
} brume_gltf_values;

/* Records a fault unless an element has from `min_width` to `max_width` components. */
brume_gltf_values brume_gltf_read_values(brume_gltf_item accessor, uint32_t min_width,
                                         uint32_t max_width);
/* As brume_gltf_read_values with one width, but NaN and infinity are faults too. */
brume_gltf_values brume_gltf_read_finite(brume_gltf_item accessor, uint32_t width);
/* For an accessor whose components, tightly packed, come from a decompressor. */
brume_gltf_values brume_gltf_convert_values(brume_gltf_item accessor, uint32_t min_width,
                                            uint32_t max_width, const brume_components *components);
/* Null if the accessor is faulty. */
const uint32_t *brume_gltf_read_indices(brume_gltf_item accessor, size_t *count);

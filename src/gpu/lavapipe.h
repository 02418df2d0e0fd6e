/* Rewriting SPIR-V around the faults of Mesa's CPU driver. */
#pragma once

#include "gpu/internal.h"

typedef BRUME_ARRAY(uint32_t) brume_words;

/* Whether uniform blocks are bound as storage buffers. */
bool brume_blocks_are_storage(const brume_gpu *gpu);

/* For any other driver it is a plain copy. The caller frees it. */
brume_words brume_code_for_driver(const brume_gpu *gpu, const brume_shader *shader);

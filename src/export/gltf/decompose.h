/* Any affine transform as glTF's nodes can hold it: they allow no shear, even in a matrix. */
#pragma once

#include "base/affine.h"

typedef struct brume_glb_pose {
    brume_dvec3 translation;
    double rotation[4];
    brume_dvec3 scale;
} brume_glb_pose;

/* The transform is outer * inner. `inner` only turns, and is needed only if this gives true. */
bool brume_glb_decompose(const brume_affine *transform, brume_glb_pose *outer,
                         brume_glb_pose *inner);

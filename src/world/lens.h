/* From a camera's descriptor to its pose and its projection. */
#pragma once

#include "world/snapshot.h"

#include <brume/types.h>

/* It looks along `forward`. Neither vector needs a length, nor need they differ. */
brume_affine brume_look_along(brume_dvec3 position, brume_dvec3 forward, brume_dvec3 up);

/* Sets all but the pose. `target_distance_m` gives an orthographic camera its default height. */
void brume_lens_apply(const brume_camera_desc *desc, double target_distance_m, uint32_t width,
                      uint32_t height, brume_camera_data *camera);

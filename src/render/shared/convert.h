/* From the world's doubles to the floats that shaders read. */
#pragma once

#include "render/shared/frame_layout.h"
#include "world/snapshot.h"

brume_vec3 brume_vec3_from(brume_dvec3 vector);
brume_matrix brume_matrix_from(const brume_affine *affine);
brume_gpu_position brume_position_from(brume_dvec3 point);

/* A rotation whose rows are two axes across a unit direction, and that direction. */
brume_affine brume_axes_along(brume_dvec3 direction);

/* `bounds` holds all that it may see. The picture moves by `jitter_px`. */
brume_gpu_camera brume_camera_from(const brume_camera_data *camera, brume_uvec2 size_px,
                                   brume_box bounds, brume_vec2 jitter_px);

/* Resizing and blurring equirectangular maps, with every texel weighted by its solid angle. */
#pragma once

#include <stdint.h>

/* The caller frees the texels of every result. */
typedef struct brume_sphere_map {
    uint32_t width, height;
    float *rgb;
} brume_sphere_map;

/* Averages where it shrinks, which keeps the power of a small sun; interpolates where it grows. */
brume_sphere_map brume_sphere_map_resize(const brume_sphere_map *source, uint32_t width,
                                         uint32_t height);

/* Convolves with the GGX lobe for N = V = R (Karis, "Real Shading in Unreal Engine 4"), which at
 * roughness 1 is the cosine lobe. It sums over every texel, so a sun leaves no noise, and takes
 * time by the square of their number. */
brume_sphere_map brume_sphere_map_convolve(const brume_sphere_map *source, double roughness);

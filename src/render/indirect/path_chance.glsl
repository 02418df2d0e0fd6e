/* Which pixels get a full path. One lot decides that and whether they trace at all, so a pixel with
 * a path is never skipped. */
#include "render/indirect/first_ray.glsl"
#include "render/path/budget.glsl"

/* It has a stride of its own, or a pixel's turns would always meet the same part of its other
 * noise. */
float lot_of(ivec2 pixel) {
    return strided_noise(pixel, NOISE_PATH, 0x6a09e667u);
}

float chance_of_path(uint rank) {
    return indirect.traces_all != 0u ? 1.0 : indirect.has_cache != 0u ? chance_of_rank(rank) : 0.0;
}

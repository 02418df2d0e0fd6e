#version 460
/* Finds how much of each pixel's view ends in smoke, and picks the points that will light it.
 * Density is sampled at every step. Light is far dearer and changes less, so the way to opacity is
 * cut into a few stretches, and each gets one point, picked by how much of it shows. */
#include "gpu/dispatch.glsl"

#include "render/surface/surface.glsl"
#include "render/volume/march.glsl"

uniform view_block {
    brume_uvec2_output lit_points;
    uint counts_steps; /* the media image then holds that in place of depth */
};
uniform writeonly image2D new_media;

const float OPAQUE_TRANSMITTANCE = 0.002;

float depth_per_m, transmittance, distance_sum_m;
uint point_count;

/* The current stretch, and the current step. */
float stretch_stopped, stretch_end, picked_distance_m, stretch_random;
uint picked_volume;
float step_extinction, step_random;
uint step_volume;

/* Reservoir sampling. Stretching the random number makes it good for the next choice. */
bool picks(inout float random, float chance) {
    bool is_picked = random < chance;
    random =
        min((is_picked ? random : random - chance) / (is_picked ? chance : 1.0 - chance), 0.9999);
    return is_picked;
}

void add_medium(uint volume, float extinction_per_m) {
    step_extinction += extinction_per_m;
    if (WITH(MANY_VOLUMES) && picks(step_random, extinction_per_m / step_extinction))
        step_volume = volume;
}

/* The first stretches are short, since thin smoke has no others. */
void begin_stretch() {
    float share = float(point_count + 1u) / float(BRUME_LIT_POINTS);
    stretch_end = 1.0 - share * share;
    stretch_stopped = 0.0;
}

void end_stretch() {
    uvec2 size = frame.camera.size_px;
    uint weight = stretch_stopped > 0.0 ? max(floatBitsToUint(stretch_stopped) >> 11, 1u) : 0u;
    lit_points.at[point_count++ * size.x * size.y + index_of_pixel(thread_pixel())] =
        uvec2(floatBitsToUint(picked_distance_m * depth_per_m), picked_volume << 20 | weight);
    begin_stretch();
}

bool take_step(float distance_m, float step_m, float extinction_per_m) {
    float stopped = transmittance * stopped_share(extinction_per_m * step_m);
    /* What is left of an opaque ray ends here too, so that no light is lost. */
    stopped = transmittance - stopped < OPAQUE_TRANSMITTANCE ? transmittance : stopped;
    transmittance -= stopped;
    distance_sum_m += stopped * distance_m;
    stretch_stopped += stopped;
    if (picks(stretch_random, stopped / max(stretch_stopped, 1e-37))) {
        picked_distance_m = distance_m;
        picked_volume = step_volume;
    }
    if (transmittance < stretch_end)
        end_stretch();
    step_extinction = 0.0;
    step_random = fract(stretch_random * 61.0 + 0.618034 * float(march_step_count));
    return transmittance > 0.0;
}

void main() {
    ivec2 pixel = thread_pixel();
    if (!is_in_picture(pixel))
        return;
    camera_ray ray = ray_through(frame.camera, pixel);
    depth_per_m = inversesqrt(dot(ray.direction, ray.direction));
    transmittance = 1.0;
    distance_sum_m = step_extinction = picked_distance_m = 0.0;
    point_count = picked_volume = step_volume = 0u;
    stretch_random = blue_noise_pair(pixel, NOISE_BOUNCE).x;
    step_random = blue_noise_pair(pixel, NOISE_BOUNCE).y;
    begin_stretch();
    march_volumes(
        march_ray(ray.origin, ray.direction * depth_per_m, frame.camera.near_m / depth_per_m,
                  load_surface_depth(pixel) / depth_per_m, blue_noise(pixel, NOISE_MARCH)));
    if (stretch_stopped > 0.0)
        end_stretch();
    if (point_count < BRUME_LIT_POINTS)
        end_stretch();
    float depth_m = distance_sum_m * depth_per_m / max(1.0 - transmittance, 1e-6);
    imageStore(new_media, pixel,
               vec4(transmittance, counts_steps != 0u ? float(march_step_count) : depth_m, 0, 0));
}

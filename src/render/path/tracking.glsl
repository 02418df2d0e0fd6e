/* Unbiased sampling of smoke and fog along a ray: delta tracking for where it scatters, and ratio
 * tracking for what gets through. Media add, so each is tracked on its own. */
#ifndef BRUME_TRACKING_GLSL
#define BRUME_TRACKING_GLSL

#include "render/fog/fog.glsl"
#include "render/path/scatterer.glsl"
#include "render/volume/volumes.glsl"

/* Tracking takes any number of these, so it stays out of the path's sequence. */
uint tracking_bits;
float shutter_moment;

float next_tracking_number() {
    tracking_bits = hash(tracking_bits);
    return unit_from_bits(tracking_bits);
}

float next_optical_depth() {
    return -log(1.0 - next_tracking_number());
}

/* A ray in a volume's voxels. Its distances stay metres. */
struct volume_track {
    vec3 origin, direction, reciprocal;
    float at_m, end_m;
};

volume_track begin_track(uint volume, vec3 origin, vec3 direction, float length_m) {
    brume_gpu_grid grid = volumes.at[volume].grid;
    volume_track track;
    track.origin = transform_point(grid.voxel_from_relative, origin);
    track.direction = transform_vector(grid.voxel_from_relative, direction);
    track.reciprocal = safe_reciprocal(track.direction);
    vec2 inside = box_interval(track.origin, track.reciprocal, vec3(-grid.margin_voxels),
                               size_voxels(grid) + grid.margin_voxels);
    track.at_m = max(inside.x, 0.0);
    track.end_m = min(inside.y, length_m);
    return track;
}

/* The greatest value over the next `run_m`: that of one brick, or of all if they are advected. */
float bound_ahead(uint volume, volume_track track, out float run_m) {
    run_m = track.end_m - track.at_m;
    if (is_advected(volume))
        return volumes.at[volume].peak_value;
    brume_gpu_grid grid = volumes.at[volume].grid;
    float nudge_m = max(1e-3 * smallest(abs(track.reciprocal)), 1e-6 * track.at_m);
    vec3 point = track.origin + (track.at_m + nudge_m) * track.direction;
    uvec3 cell = place_in_grid(grid, point).cell;
    uint brick = grid.indices.at[index_in(grid.cell_counts, cell)];
    run_m = min(run_m, nudge_m + run_in(cell, brick == BRUME_NONE && is_group_empty(grid, cell),
                                        point, track.reciprocal));
    return brick == BRUME_NONE ? 0.0
                               : unpackHalf2x16(grid.bricks.at[brick * (1u + 4u * grid.bits)]).y;
}

/* Returns the transmittance. With `stops`, that is 0 or 1, and `length_m` ends where it scatters.
 */
float track_volume(uint volume, vec3 origin, vec3 direction, bool stops, inout float length_m) {
    volume_track track = begin_track(volume, origin, direction, length_m);
    float per_value = volumes.at[volume].extinction_per_m, passed = 1.0,
          optical_depth = next_optical_depth();
    while (track.at_m < track.end_m && per_value > 0.0 && passed > 0.0) {
        float run_m, bound = bound_ahead(volume, track, run_m);
        if (bound * per_value * run_m <= optical_depth) {
            optical_depth -= bound * per_value * run_m;
            track.at_m += run_m;
            continue;
        }
        track.at_m += optical_depth / (bound * per_value);
        optical_depth = next_optical_depth();
        passed *= saturate(1.0 - value_at(volume, origin + track.at_m * direction, direction,
                                          shutter_moment, run_m) /
                                     bound);
        float least = stops ? 1.0 : 0.05;
        if (passed < least)
            passed = next_tracking_number() * least < passed ? least : 0.0;
    }
    if (stops && passed == 0.0)
        length_m = track.at_m;
    return passed;
}

/* What fire gives off along a ray, undimmed: a ray that ends where it scatters is dimmed by chance.
 */
vec3 glow_along(vec3 origin, vec3 direction, float length_m) {
    vec3 nits = vec3(0);
    for (uint volume = 0u; WITH(GLOW) && volume < march.volume_count; volume++) {
        if (volumes.at[volume].first_glow == BRUME_NONE)
            continue;
        volume_track track = begin_track(volume, origin, direction, length_m);
        float step_m = max(1.5 / length(track.direction),
                           max((track.end_m - track.at_m) / 256.0, 1e-6 * track.end_m));
        for (float at_m = track.at_m + step_m * next_tracking_number(); at_m < track.end_m;) {
            float clear_m, value = value_at(volume, origin + at_m * direction, direction,
                                            shutter_moment, clear_m);
            nits += value > 0.0 ? step_m * glow_of(volume, value) : vec3(0);
            at_m += step_m * (1.0 + floor(min(clear_m, track.end_m) / step_m));
        }
    }
    return nits;
}

/* Where the fogs reach an optical depth, by halving the range of floats. */
float distance_into_fog(vec3 origin, vec3 direction, float length_m, float optical_depth) {
    uint low = 0u, high = floatBitsToUint(length_m);
    while (high - low > 64u) {
        uint middle = low + (high - low) / 2u;
        bool is_past =
            fog_optical_depth(origin, direction, uintBitsToFloat(middle), false) > optical_depth;
        low = is_past ? low : middle;
        high = is_past ? middle : high;
    }
    return uintBitsToFloat(high);
}

brume_gpu_fog pick_fog(vec3 position) {
    uint chosen = 0u;
    float total = 0.0, random = next_tracking_number();
    for (uint i = 0u; i < fog_count; i++)
        chosen = prefer(fog_presence(fogs.at[i], position), total, random) ? i : chosen;
    return fogs.at[chosen];
}

/* True if the ray scatters within `length_m`, which then ends there. Light from the sky crosses
 * only as much of an unbounded fog as the sun's. */
bool scatters_in_media(vec3 origin, vec3 direction, bool is_sky_light, inout float length_m,
                       out scatterer at) {
    float optical_depth = next_optical_depth();
    bool in_fog = fog_count > 0u &&
                  fog_optical_depth(origin, direction, length_m, is_sky_light) > optical_depth;
    if (in_fog)
        length_m = distance_into_fog(origin, direction, length_m, optical_depth);
    uint nearest = BRUME_NONE;
    for (uint volume = 0u; volume < march.volume_count; volume++)
        nearest = track_volume(volume, origin, direction, true, length_m) == 0.0 ? volume : nearest;

    vec3 position = origin + length_m * direction;
    if (nearest != BRUME_NONE) {
        at = medium_scatterer(position, -direction, albedo_at(nearest, position),
                              volumes.at[nearest].lobes, BRUME_USE_VOLUMES);
    } else if (in_fog) {
        brume_gpu_fog fog = pick_fog(position);
        at = medium_scatterer(position, -direction, fog.albedo, vec3(fog.anisotropy, 0, 0),
                              BRUME_USE_FOG);
    }
    return in_fog || nearest != BRUME_NONE;
}

float transmittance_along(vec3 origin, vec3 direction, float length_m) {
    float passed = exp(-fog_optical_depth(origin, direction, length_m, length_m >= FAR_AWAY));
    for (uint volume = 0u; volume < march.volume_count && passed > 0.0; volume++)
        passed *= track_volume(volume, origin, direction, false, length_m);
    return passed;
}

#endif

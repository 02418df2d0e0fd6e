#version 460
/* A group lists those of 16x16 pixels that trace a ray in this frame, so that the threads that
 * trace are all busy and near each other. */
#include "gpu/dispatch.glsl"

#include "render/indirect/lobe.glsl"
#include "render/indirect/path_chance.glsl"

shared uint chosen_count, first_place;

/* False for a pixel that has no ray. Its record is then complete. */
bool is_traced(ivec2 pixel) {
    first_lobe lobe;
    uint flags = 0u;
    if (choose_lobe(pixel, lobe)) {
        if ((lobe.flags & BRUME_PATH_IS_SHARP) != 0u ||
            lot_of(pixel) < max(indirect.traced_share, chance_of_path(lobe.rank)))
            return true;
        flags = BRUME_RAY_HAS_SURFACE | BRUME_RAY_IS_SKIPPED | lobe.rank << BRUME_RAY_RANK_SHIFT;
    }
    first_rays.at[index_of_pixel(pixel)] =
        brume_first_ray(0u, 0u, 0u, 0u, FAR_AWAY, BRUME_NONE, 0u, flags);
    return false;
}

ivec2 pixel_in_quarter(int quarter) {
    return ivec2(BRUME_GROUP_SIDE * (2u * gl_WorkGroupID.xy + uvec2(quarter & 1, quarter >> 1)) +
                 pixel_in_group());
}

void main() {
    if (gl_LocalInvocationIndex == 0u)
        chosen_count = 0u;
    barrier();
    uvec4 places = uvec4(BRUME_NONE);
    [[dont_unroll]] for (int quarter = 0; quarter < 4; quarter++) {
        ivec2 pixel = pixel_in_quarter(quarter);
        uint place =
            is_in_picture(pixel) && is_traced(pixel) ? atomicAdd(chosen_count, 1u) : BRUME_NONE;
        places = uvec4(places.yzw, place);
    }
    barrier();
    if (gl_LocalInvocationIndex == 0u)
        first_place = atomicAdd(traced_count.at[0], chosen_count);
    barrier();
    [[unroll]] for (int quarter = 0; quarter < 4; quarter++) if (places[quarter] != BRUME_NONE)
        traced_pixels.at[first_place + places[quarter]] = seed_of_pixel(pixel_in_quarter(quarter));
}

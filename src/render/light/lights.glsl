/* The frame's list of lights. */
#ifndef BRUME_LIGHTS_GLSL
#define BRUME_LIGHTS_GLSL

#include "render/light/light_layout.h"
#include "render/shared/frame.glsl"

uniform lights_block {
    brume_gpu_light_buffer lights;
    brume_uint_buffer chosen_ids;
    brume_light_counts light_counts;
};

bool is_sun(uint light) {
    return light < light_counts.suns;
}

bool light_has(uint light, uint flag) {
    return (lights.at[light].flags & flag) != 0u;
}

/* From afar, one of a fire's lamps stands for all, so a real-time frame lights each point by a
 * random one. Returns the factor on `light`, which it may replace; 0 leaves it out. */
float choose_sibling(inout uint light, vec3 position, float random) {
    uint siblings = lights.at[light].siblings, place = siblings & 3u;
    if (siblings == 0u ||
        distance(lights.at[light - place].position_relative, position) < uintBitsToFloat(siblings))
        return 1.0;
    float count = float((siblings >> 2 & 3u) + 1u);
    light += place == 0u ? uint(random * count) : 0u;
    return place == 0u ? count : 0.0;
}

bool shines_on(uint light, uint placement_id) {
    if (!light_has(light, BRUME_LIGHT_IS_CHOOSY))
        return true;
    uint low = lights.at[light].first_chosen + 1u, high = low + chosen_ids.at[low - 1u];
    while (low < high) {
        uint middle = (low + high) / 2u, id = chosen_ids.at[middle];
        if (id == placement_id)
            return true;
        low = id < placement_id ? middle + 1u : low;
        high = id < placement_id ? high : middle;
    }
    return false;
}

#endif

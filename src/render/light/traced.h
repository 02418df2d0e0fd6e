/* Rays are slower than maps but exact, so the lights that show most get them. */
#pragma once

#include "render/light/light.h"

enum {
    BRUME_MAX_TRACED_LIGHTS = 64
};

/* Those of a view's latest frame. Zeroed, it is empty. */
typedef struct brume_traced_lights {
    uint64_t ids[BRUME_MAX_TRACED_LIGHTS];
    uint32_t count;
} brume_traced_lights;

/* Flags up to `count` of the lights, favouring those in `traced`, which it then replaces. */
void brume_choose_traced(brume_frame_lights *lights, uint32_t count, brume_traced_lights *traced);

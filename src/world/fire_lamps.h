/* The sphere lamps through which a fire lights the scene. Together they have the glow's intensity,
 * centre and spread. All three change smoothly with the fire, so the lamps never pop. */
#pragma once

#include "format/value_moments.h"
#include "world/snapshot.h"

enum {
    BRUME_MAX_FIRE_LAMPS = 4
};

/* The light of one fire, over the frames that show. Set `origin`, and zero the rest. */
typedef struct brume_firelight {
    brume_dvec3
        origin; /* near the fire, since moments about a distant point lose their precision */
    brume_dvec3 candela;
    brume_point_moments points; /* weighted by luminance */
} brume_firelight;

/* `values` describes the channel of a medium that glows. */
void brume_firelight_add(brume_firelight *light, const brume_snapshot_volume *medium,
                         const brume_value_moments *values);
/* One of `count` lamps, with no id. The light must have some weight. */
brume_snapshot_light brume_firelight_lamp(const brume_firelight *light, uint32_t index,
                                          uint32_t count);

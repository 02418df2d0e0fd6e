/* The descriptor of the scene's water. It is plain data, under the rules of types.h. */
#ifndef BRUME_WATER_H
#define BRUME_WATER_H

#include "types.h"

/* Each has defaults of its own for the colour and the waves. */
typedef enum brume_water_preset {
    BRUME_WATER_OCEAN,
    BRUME_WATER_TROPICAL,
    BRUME_WATER_NORTHERN_SEA,
    BRUME_WATER_MURKY_HARBOUR,
    BRUME_WATER_LAKE,
} brume_water_preset;

/* The bits of its `literal`, each for the field of that name. */
typedef enum brume_water_field {
    BRUME_WATER_WAVE_HEIGHT = 1 << 0,
    BRUME_WATER_CHOPPINESS = 1 << 1,
    BRUME_WATER_SHORE_WAVES = 1 << 2,
    BRUME_WATER_RIPPLES = 1 << 3,
    BRUME_WATER_ROUGHNESS = 1 << 4,
    BRUME_WATER_ABSORPTION = 1 << 5,
    BRUME_WATER_SCATTERING = 1 << 6,
    BRUME_WATER_SHORE_ABSORPTION = 1 << 7,
    BRUME_WATER_SHORE_SCATTERING = 1 << 8,
    BRUME_WATER_TINT = 1 << 9,
    BRUME_WATER_SPECULAR = 1 << 10,
    BRUME_WATER_SPECULAR_FACING = 1 << 11,
    BRUME_WATER_SPECULAR_HORIZON = 1 << 12,
    BRUME_WATER_DEPTH_SCALE_DOWN = 1 << 13,
    BRUME_WATER_DEPTH_SCALE_UP = 1 << 14,
    BRUME_WATER_REFLECTION = 1 << 15,
    BRUME_WATER_SCENE_REFLECTION = 1 << 16,
    BRUME_WATER_REFRACTION = 1 << 17,
    BRUME_WATER_CAUSTICS = 1 << 18,
    BRUME_WATER_FOAM = 1 << 19,
    BRUME_WATER_SHORE_FOAM = 1 << 20,
    BRUME_WATER_WETNESS = 1 << 21,
    BRUME_WATER_WIND_SPEED = 1 << 22,
    BRUME_WATER_COLOR = 1 << 23,
    BRUME_WATER_SHORE_COLOR = 1 << 24,
    BRUME_WATER_FOAM_COLOR = 1 << 25,
} brume_water_field;

/* A sea without end. The defaults named here are those of BRUME_WATER_OCEAN. */
typedef struct brume_water_desc {
    size_t struct_size;
    uint32_t literal; /* brume_water_field bits */
    brume_water_preset preset;
    double level_m; /* its y at rest */

    /* Either of the first two follows from the other. A literal height of 0 is a flat surface. */
    double wave_height_m; /* significant: the mean of the highest third; 0.6 */
    double wind_speed;    /* metres a second; it sets the waves' length, the ripples and the foam */
    double wind_direction; /* that it blows towards, from +X about +Y */
    double choppiness;     /* sharpens crests; 1 */
    double shore_waves;    /* the breakers' height over the waves'; 1 */
    double ripples;        /* 1 */
    /* The x and z of the region in which waves feel the ground; that of all shores and shallows. */
    double coast_min[2], coast_max[2];

    double ior;                          /* 1.333 */
    double roughness;                    /* that is left where every ripple is resolved; 0.05 */
    double absorption[3], scattering[3]; /* a metre; 0.35, 0.07, 0.03 and 0.01, 0.02, 0.03 */
    double color[3]; /* in place of both: what white looks like through `color_distance_m` */
    /* The same for water near the shore; as above. */
    double shore_absorption[3], shore_scattering[3], shore_color[3];
    double color_distance_m;                /* 4 */
    double shore_distance_m, shore_depth_m; /* at either, water is no longer near; 120 and 8 */

    /* The rest leave physics behind, unless they have their defaults. */
    double tint[3], tint_depth_m;    /* of the scene behind, from that depth on; white and 0.5 */
    double opacity, opacity_depth_m; /* hides what is under the surface, from that depth on; 0, 1 */
    double opacity_from_above;       /* seen from above, depth counts for this much more there */
    double specular;                 /* multiplies highlights and reflections; 1 */
    double specular_facing;          /* the same head on; 1 */
    double specular_power;           /* of the fade from there to grazing angles; 5 */
    double specular_horizon, horizon_distance_m; /* the same from that distance on; 1 and 2,000 */
    double depth_scale_down, depth_scale_up;     /* of the light's ways to the bed and back; 1 */
    double reflection, reflection_depth_m; /* its strength, and the depth it fades in by; 1, 0.02 */
    double scene_reflection;               /* 1; a literal 0 reflects only the sky */
    double refraction, caustics;           /* 1 */
    double foam, shore_foam;               /* of waves, and where water touches anything; 1 */
    double foam_color[3];                  /* 0.8 */
    double wetness;                        /* of what waves have washed; 1 */
} brume_water_desc;

/* The id of the water in BRUME_OUTPUT_ID. */
#define BRUME_WATER_PIXEL_ID 0xffffffffu

/* The surface over a point. The caller sets `struct_size`, and the library fills what fits. */
typedef struct brume_water_point {
    size_t struct_size;
    double height_m; /* its y */
    double normal[3];
} brume_water_point;

#endif

/* The world's water, and the coast that the scene gives it. */
#pragma once

#include "base/hash.h"
#include "world/world.h"

typedef struct brume_water {
    bool exists;
    brume_sea sea;
    brume_sea_moment *moment;
    uint64_t revision; /* rises when the surface changes in any way but with time */
    /* Of what the coast was derived from. */
    uint64_t content_revision;
    brume_hash ground;
} brume_water;

/* Derives the coast again if the scene's ground has changed. */
void brume_water_follow_ground(brume_world *world);
brume_sea_point brume_water_at(brume_water *water, brume_sea_query query);
void brume_water_free(brume_water *water);

/* The keys of a scene file that keyframes can drive. One table reads both forms. */
#pragma once

#include "scene/node.h"
#include "world/world.h"

/* The keys that brume_scene_animate reads, for an object's list of keys. */
#define BRUME_KEYFRAME_KEYS "keyframes", "interpolation", "repeat"

/* Reads the key of `field` into one or three numbers. Gives `field` if it is there, else 0. */
uint32_t brume_scene_read_field(brume_node object, brume_field field, double *numbers);

/* Gives the object a track for each of `fields` (brume_field bits) that its keyframes mention. */
void brume_scene_animate(brume_world *world, brume_id id, brume_node object, uint32_t fields);

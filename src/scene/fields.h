/* Keys that several objects share. One table reads those that move, and their keyframes. */
#pragma once

#include "scene/node.h"
#include "world/world.h"

/* The keys that brume_scene_animate reads, for an object's list of keys. */
#define BRUME_KEYFRAME_KEYS "keyframes", "interpolation", "repeat"

/* Reads the key of `field` into one or three numbers. Gives `field` if it is there, else 0. */
uint32_t brume_scene_read_field(brume_node object, brume_field field, double *numbers);

/* An object with "min" and "max". It leaves both as they are if it is missing. */
void brume_scene_read_bounds(brume_node node, double min[3], double max[3]);

/* Gives the object a track for each of `fields` (brume_field bits) that its keyframes mention. */
void brume_scene_animate(brume_world *world, brume_id id, brume_node object, uint32_t fields);

/* A normal map of rough ground that repeats, for the detail that no heightmap holds. */
#pragma once

#include "base/bytes.h"

/* The side of the ground that it covers once. */
#define BRUME_BUMPS_SIDE_M 192.0F

/* Appends the form of format/texture.h. */
bool brume_bumps_encode(brume_writer *writer, brume_error *error);

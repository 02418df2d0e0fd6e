/* A group's parts, moved to their rest poses and put into one surface. */
#pragma once

#include "transcode/aggregate/surface.h"

/* Vertices of one part that always coincide share a point. Free the surface either way. */
bool brume_bake_group(const brume_unpacked_group *group, const brume_palette *palette,
                      brume_surface *surface, brume_error *error);

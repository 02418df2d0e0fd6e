/* Coarse stand-ins for a mesh, made of some of its own vertices. */
#pragma once

#include "format/mesh.h"

typedef struct brume_simplify_goal {
    float share; /* of each part's triangles, unless the error stops it sooner */
    float error; /* as a share of the part's size */
} brume_simplify_goal;

/* Appends the stored form of a mesh with the same parts, joints and morph targets. False, with
 * nothing written, if it would not be much smaller. */
bool brume_simplify_mesh(const brume_mesh_data *mesh, brume_simplify_goal goal,
                         brume_writer *writer);

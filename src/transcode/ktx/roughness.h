/* The bumps that a mip of a normal map has lost are not gone: they are roughness now. */
#pragma once

#include "image/image.h"
#include "transcode/ktx/file.h"

/* The chain's green is glTF's roughness, and lies over the normal map. Multiplies it by `factor`,
 * and raises each texel by how much the normals under it differ. */
void brume_roughen(brume_chain *chain, float factor, const brume_image *normals,
                   float normal_scale);

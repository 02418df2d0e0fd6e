#version 460
/* The same march through NanoVDB's Fp4 grid: the baseline that bricks are measured against. */
#include "gpu/dispatch.glsl"

#include "render/volume/nanovdb.glsl"

#define read_alone read_nanovdb
#include "render/volume/view_march.glsl"

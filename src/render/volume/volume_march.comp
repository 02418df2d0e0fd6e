#version 460
/* The camera's march through bricks. */
#include "gpu/dispatch.glsl"

#include "render/volume/view_march.glsl"

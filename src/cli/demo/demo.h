/* The showcase scene, generated through the public API. */
#pragma once

#include <brume/brume.h>

/* Adds the scene, with its camera and its animation, to the context. */
brume_result demo_build(brume_context *context);

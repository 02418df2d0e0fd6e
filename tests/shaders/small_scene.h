/* One of everything that needs a shader, or a variant of one, in as few buffers as can be. */
#pragma once

/* Adds it to the fixture's context. */
void build_small_scene(void);

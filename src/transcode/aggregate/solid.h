/* Bakes the source's colours into the vertices of a level that is drawn without textures. */
#pragma once

#include "transcode/aggregate/tracer.h"

/* Each face of a solid slot gets the mean colour that the source has where the face shows, and the
 * slot that most of that has. `error` is how far the level is from the source. */
void brume_paint_solid(brume_surface *level, const brume_tracer *level_tracer,
                       const brume_tracer *source, float error);

/* From a surface to the stored mesh of a level. */
#pragma once

#include "format/aggregate.h"
#include "transcode/aggregate/surface.h"

/* Fills an empty writer, and sets the row's bytes and counts. */
bool brume_encode_level(const brume_surface *surface, brume_level *row, brume_writer *mesh,
                        brume_error *error);

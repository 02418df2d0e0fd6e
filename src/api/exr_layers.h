/* A picture's outputs as the layers of an EXR file. */
#pragma once

#include "base/error.h"
#include "image/gamut.h"

#include <brume/view.h>

bool brume_write_exr_layers(const char *path, const brume_picture *picture, brume_gamut gamut,
                            brume_error *error);

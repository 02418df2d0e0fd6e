/* A picture's outputs as the layers of an EXR file. */
#pragma once

#include "base/bytes.h"
#include "image/gamut.h"

#include <brume/view.h>

/* Errors name no file. Only a picture that passes the check may be encoded. */
bool brume_exr_layers_check(const brume_picture *picture, brume_error *error);
bool brume_exr_layers_encode(const brume_picture *picture, brume_gamut gamut, brume_writer *file,
                             brume_error *error);

/* ETC2 and EAC as Mesa's OpenGL ES driver decodes them. lavapipe has neither. */
#pragma once

#include "forms/ktx_reader.h"

/* Fills the picture's texels, with no conversion from sRGB. */
void decode_with_gles(const ktx_level *level, const brume_image *decoded);

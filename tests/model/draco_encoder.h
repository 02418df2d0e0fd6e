/* Draco's own encoder. */
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Three corners a triangle. Positions get the id 0, and colours, of three bytes each, the id 1.
 * Gives the size of the result. */
size_t encode_with_draco(const float *positions, const unsigned char *colors, int triangle_count,
                         char *result, size_t capacity);

#ifdef __cplusplus
}
#endif

/* Scenes that benchmarks need and that would be long as files. Cameras and skies are left to the
 * benchmarks' files. */
#pragma once

#include <brume/brume.h>

/* 250 by 150 metres, from the origin along +x and -z, with 1,500 shadowed lamps. */
brume_result benchmark_build_hall(brume_context *context);
/* A room with windows, and eight blended veils across it from z = -1.5 to z = -4.3. */
brume_result benchmark_build_veils(brume_context *context);
/* A beach whose waterline lies near z = -40, with the sea towards +z, a pier and three boats. */
brume_result benchmark_build_bay(brume_context *context);
/* 1,200 of an animated model, each a group, that walk in the area from the origin to (120, 0, 90).
 */
brume_result benchmark_build_crowd(brume_context *context, const char *folder, const char *name);

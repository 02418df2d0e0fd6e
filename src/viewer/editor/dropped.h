/* What a handful of dropped files stands for. */
#pragma once

#include <jansson.h>

/* A new list, in which numbered VDB files that belong together are one pattern. If there is a
 * scene file, that is all; otherwise files that only serve others, as textures do, go. */
json_t *viewer_sift_dropped(const json_t *paths);

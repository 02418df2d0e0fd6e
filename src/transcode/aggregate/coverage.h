/* Keeps leaves and fences from thinning out. No simplifier can keep thousands of separate slivers,
 * so those that remain grow until they cover as much of a picture as the source did. */
#pragma once

#include "transcode/aggregate/surface.h"

typedef struct brume_thicket brume_thicket;

/* The families of slots that consist of many narrow things. */
typedef struct brume_thickets {
    brume_thicket *items; /* for each family */
    bool *is_narrow;      /* for each point of the source: whether its piece may grow */
} brume_thickets;

brume_thickets brume_thickets_find(const brume_surface *source);
void brume_thickets_free(brume_thickets *thickets);

/* The face's exposure. In a thicket all but buried faces count alike, or only a hollow shell of its
 * outermost leaves would be left. */
float brume_thickets_weigh_face(const brume_thickets *thickets, const brume_surface *source,
                                uint32_t face);

/* `origins` has a point of the source for each of the level's, or BRUME_NONE if it must stay. */
void brume_restore_coverage(const brume_thickets *thickets, brume_surface *level,
                            const uint32_t *origins);

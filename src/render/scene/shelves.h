/* Packs rectangles onto pages, in shelves. It suits heights that come in few classes. */
#pragma once

#include "base/shared_types.h"

#include <stdbool.h>

enum {
    BRUME_SHELF_CLASSES = 16
};

/* Set `size`, and leave the rest zero. */
typedef struct brume_shelves {
    brume_uvec3 size;                      /* a page's width and height, and the number of pages */
    brume_uvec3 next_shelf;                /* y and z say where it will start */
    brume_uvec3 ends[BRUME_SHELF_CLASSES]; /* of each class's open shelf; x is 0 if it has none */
} brume_shelves;

/* All rectangles of one class have one height. False if there is no room. */
bool brume_shelves_place(brume_shelves *shelves, brume_uvec2 size, uint32_t height_class,
                         brume_uvec3 *corner);

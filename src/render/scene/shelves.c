#include "render/scene/shelves.h"

bool brume_shelves_place(brume_shelves *shelves, brume_uvec2 size, uint32_t height_class,
                         brume_uvec3 *corner) {
    if (size.x > shelves->size.x || size.y > shelves->size.y)
        return false;
    brume_uvec3 *end = &shelves->ends[height_class], *next = &shelves->next_shelf;
    if (end->x == 0 || end->x + size.x > shelves->size.x) {
        if (next->y + size.y > shelves->size.y)
            *next = (brume_uvec3){{0, 0, next->z + 1}};
        if (next->z >= shelves->size.z)
            return false;
        *end = *next;
        next->y += size.y;
    }
    *corner = *end;
    end->x += size.x;
    return true;
}

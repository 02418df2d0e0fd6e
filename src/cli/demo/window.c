#include "cli/demo/window.h"

void demo_add_window(demo_shape *shape, vec3s sill, float height, demo_finish glass) {
    const float x = sill.x, z = sill.z, face = z + 0.03f, half = 0.5f, top = sill.y + height;
    demo_paint(shape, glass, 0x10141c);
    DEMO_POLYGON(shape, {{x - half, sill.y, face}}, {{x + half, sill.y, face}},
                 {{x + half, top, face}}, {{x - half, top, face}});
    demo_paint(shape, DEMO_PAINT, 0xd8d2c4);
    for (int side = -1; side <= 1; side++)
        demo_beam(shape, DEMO_VEC3(x + half * side, sill.y, face),
                  DEMO_VEC3(x + half * side, top, face), side ? 0.11f : 0.05f,
                  side ? 0.08f : 0.03f);
    for (int bar = 1; bar < 3; bar++) {
        const float y = sill.y + height * bar / 3;
        demo_beam(shape, DEMO_VEC3(x - half, y, face), DEMO_VEC3(x + half, y, face), 0.025f, 0.04f);
    }
    demo_box(shape, DEMO_VEC3(x - 0.65f, sill.y - 0.11f, z),
             DEMO_VEC3(x + 0.65f, sill.y, z + 0.17f));
    demo_box(shape, DEMO_VEC3(x - 0.6f, top, z), DEMO_VEC3(x + 0.6f, top + 0.14f, z + 0.11f));
}

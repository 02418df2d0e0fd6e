#include "cli/demo/demo.h"

#include "cli/demo/materials.h"
#include "cli/demo/subjects.h"

brume_result demo_build(brume_context *context) {
    demo_scene scene = {.context = context};
    demo_add_materials(&scene);
    demo_add_sky(&scene);
    demo_add_mist(&scene);
    demo_add_sea(&scene);
    demo_add_quay(&scene);
    demo_add_warehouses(&scene);
    demo_add_town(&scene);
    demo_add_lamps(&scene);
    demo_add_cranes(&scene);
    demo_add_lighthouse(&scene);
    demo_add_boats(&scene);
    demo_add_ketch(&scene);
    demo_add_plume(&scene, demo_add_steamer(&scene));
    demo_add_camera(&scene);
    return scene.result;
}

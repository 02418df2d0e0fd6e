#include "cli/demo/demo.h"

#include "cli/demo/materials.h"
#include "cli/demo/subjects.h"

/* Two cores then take under a minute and a half, a third of it for compiling shaders. More cores
 * get more pixels. */
static void suggest_for_cpu(demo_scene *scene, const demo_request *request) {
    const size_t cores = request->cpu_core_count;
    const char *const sizes[] = {"384x216", "480x270", "768x432", "1024x576"};
    demo_suggest_option(scene, "size", sizes[(cores >= 2) + (cores >= 4) + (cores >= 8)]);
    if (!demo_suggest_option(scene, "quality", "low"))
        return;
    demo_suggest_option(scene, "gi", "sky");
    demo_suggest_option(scene, "texture_taps", "4");
    demo_suggest_option(scene, "fog_slices", "48");
    demo_suggest_option(scene, "shadow_atlas_size", "1024");
    demo_suggest_option(scene, "fire_lamps", "2");
    if (request->is_still)
        demo_suggest_option(scene, "samples", "3");
}

static void suggest_options(demo_scene *scene, const demo_request *request) {
    const demo_shot *shot = request->shot;
    if (shot && shot->option)
        demo_suggest_option(scene, shot->option, request->is_off ? shot->off : shot->on);
    if (request->is_still)
        demo_suggest_option(scene, "time", shot ? shot->seconds : "6");
    else
        demo_suggest_option(scene, "shutter", "0.01");
    if (request->cpu_core_count)
        suggest_for_cpu(scene, request);
    /* The inside of a lantern's cap is so bright that a path that finds it shows as a spark. */
    demo_suggest_option(scene, "gi_clamp", "4");
    /* A meter would make noon of the dusk. */
    demo_suggest_option(scene, "exposure", "3.4");
}

brume_result demo_build_for(brume_context *context, const demo_request *request) {
    demo_scene scene = {.context = context};
    if (request->is_off)
        scene.omission = request->shot->omission;
    demo_add_materials(&scene);
    demo_add_sky(&scene);
    demo_add_mist(&scene);
    demo_add_coast(&scene);
    demo_add_sea(&scene);
    demo_add_quay(&scene);
    demo_add_warehouses(&scene);
    demo_add_town(&scene);
    demo_add_lamps(&scene);
    demo_add_cranes(&scene);
    demo_add_lighthouse(&scene);
    demo_add_boats(&scene);
    demo_add_fleet(&scene);
    demo_add_ketch(&scene);
    demo_add_steam(&scene, demo_add_steamer(&scene));
    demo_add_camera(&scene, request->shot);
    suggest_options(&scene, request);
    return scene.result;
}

brume_result demo_build(brume_context *context) {
    return demo_build_for(context, &(demo_request){0});
}

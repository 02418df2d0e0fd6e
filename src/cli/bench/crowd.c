/* Rows of characters, each out of step with the others. */
#include "base/memory.h"
#include "cli/bench/generated.h"
#include "cli/demo/scene.h"

enum {
    COLUMNS = 40,
    ROWS = 30
};

static const float SPACING_M = 3, WALK_SECONDS = 8;

brume_result benchmark_build_crowd(brume_context *context, const char *folder, const char *name) {
    demo_scene scene = {.context = context};
    char *path = brume_format("%s/%s", folder, name);
    brume_instance_desc desc = {.struct_size = sizeof desc, .slim = true};
    DEMO_TRY(&scene, brume_model_create,
             &(brume_model_desc){.struct_size = sizeof(brume_model_desc), .path = path},
             &desc.model);
    free(path);
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            const int index = row * COLUMNS + column;
            const vec3s middle = DEMO_VEC3(SPACING_M * column, 0, SPACING_M * row);
            const vec3s reach = DEMO_VEC3(sinf(index), 0, cosf(index));
            brume_instance walker = {0};
            desc.start_seconds = 0.37 * index;
            desc.transform.rotation[1] = glm_deg(index);
            DEMO_TRY(&scene, brume_instance_create, &desc, &walker);
            demo_glide(&scene, walker.id, BRUME_FIELD_POSITION, middle,
                       glms_vec3_add(middle, glms_vec3_scale(reach, WALK_SECONDS)), WALK_SECONDS);
        }
    return scene.result;
}

/* Creating and updating the world's objects. */
#include "api/arguments.h"

#define DEFINE_CREATE(kind)                                                                        \
    brume_result brume_##kind##_create(brume_context *context, const brume_##kind##_desc *desc,    \
                                       brume_##kind *(kind)) {                                     \
        brume_##kind##_desc whole;                                                                 \
        return BRUME_CALL(                                                                         \
            context, BRUME_MAKES(context, kind) && BRUME_READ(context, desc, &whole) &&            \
                         brume_world_add_##kind(context->world, &whole, kind, &context->error));   \
    }

#define DEFINE_UPDATE(kind)                                                                        \
    brume_result brume_##kind##_update(brume_context *context, brume_##kind kind,                  \
                                       const brume_##kind##_desc *desc) {                          \
        brume_##kind##_desc whole;                                                                 \
        return BRUME_CALL(context, BRUME_READ(context, desc, &whole) &&                            \
                                       brume_world_update_##kind(context->world, kind, &whole,     \
                                                                 &context->error));                \
    }

DEFINE_CREATE(model)
DEFINE_CREATE(texture)
DEFINE_CREATE(grid)
DEFINE_CREATE(sky)
DEFINE_CREATE(material)
DEFINE_UPDATE(material)
DEFINE_CREATE(instance)
DEFINE_UPDATE(instance)
DEFINE_CREATE(group)
DEFINE_UPDATE(group)
DEFINE_CREATE(light)
DEFINE_UPDATE(light)
DEFINE_CREATE(volume)
DEFINE_UPDATE(volume)
DEFINE_CREATE(emitter)
DEFINE_UPDATE(emitter)
DEFINE_CREATE(fog)
DEFINE_UPDATE(fog)
DEFINE_CREATE(camera)
DEFINE_UPDATE(camera)

brume_result brume_terrain_create(brume_context *context, const brume_terrain_desc *desc,
                                  brume_model *model) {
    brume_terrain_desc whole;
    return BRUME_CALL(context,
                      BRUME_MAKES(context, model) && BRUME_READ(context, desc, &whole) &&
                          brume_world_add_terrain(context->world, &whole, model, &context->error));
}

brume_result brume_fluid_create(brume_context *context, const brume_fluid_desc *desc,
                                brume_grid *fluid) {
    brume_fluid_desc whole;
    return BRUME_CALL(context,
                      BRUME_MAKES(context, fluid) && BRUME_READ(context, desc, &whole) &&
                          brume_world_add_fluid(context->world, &whole, fluid, &context->error));
}

brume_result brume_fluid_update(brume_context *context, brume_grid fluid,
                                const brume_fluid_desc *desc) {
    brume_fluid_desc whole;
    return BRUME_CALL(context,
                      BRUME_READ(context, desc, &whole) &&
                          brume_world_update_fluid(context->world, fluid, &whole, &context->error));
}

/* The caller's parts lie as far apart as its struct is large, which may not be as large as ours. */
static bool add_mesh(brume_context *context, brume_mesh_desc desc, brume_mesh *mesh) {
    const size_t count =
        desc.parts && desc.part_count <= BRUME_MAX_MESH_PARTS ? desc.part_count : 0;
    brume_part_desc *parts = brume_allocate(count, sizeof *parts);
    bool valid = true;
    for (size_t index = 0; index < count && valid; index++) {
        const void *part = (const char *)desc.parts + index * desc.parts->struct_size;
        valid = BRUME_READ(context, part, &parts[index]);
    }
    desc.parts = count ? parts : NULL;
    valid = valid && brume_world_add_mesh(context->world, &desc, mesh, &context->error);
    free(parts);
    return valid;
}

brume_result brume_mesh_create(brume_context *context, const brume_mesh_desc *desc,
                               brume_mesh *mesh) {
    brume_mesh_desc whole;
    return BRUME_CALL(context, BRUME_MAKES(context, mesh) && BRUME_READ(context, desc, &whole) &&
                                   add_mesh(context, whole, mesh));
}

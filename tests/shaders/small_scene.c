#include "shaders/small_scene.h"

#include "api/fixture.h"

enum {
    GRID_SIDE = 4,
    VOXEL_COUNT = GRID_SIDE * GRID_SIDE * GRID_SIDE
};

/* Its alpha makes holes in a mask. */
static brume_texture add_chequer(void) {
    static const uint8_t rgba[2][2][4] = {{{255, 200, 100, 255}, {100, 200, 255, 0}},
                                          {{100, 200, 255, 0}, {255, 200, 100, 255}}};
    brume_texture texture;
    MUST(brume_texture_create(
        context, SIZED(texture_desc, .width = 2, .height = 2, .rgba = &rgba[0][0][0]), &texture));
    return texture;
}

static void add_instance(brume_mesh mesh, const brume_material_desc *desc,
                         brume_transform transform) {
    brume_material material;
    MUST(brume_material_create(context, desc, &material));
    MUST(brume_instance_create(
        context, SIZED(instance_desc, .mesh = mesh, .material = material, .transform = transform),
        &(brume_instance){0}));
}

static void add_squares(brume_texture chequer) {
    const brume_part_desc part = square_part((brume_material){0});
    brume_mesh square;
    MUST(brume_mesh_create(context, SIZED(mesh_desc, .parts = &part, .part_count = 1), &square));
    /* The floor reaches behind the camera, so that it is clipped. */
    add_instance(square, SIZED(material_desc, .color_texture = chequer),
                 (brume_transform){.rotation = {-90, 0, 0}, .scale = {8, 8, 8}});
    add_instance(square, SIZED(material_desc, .metallic = 1, .roughness = 0.1),
                 (brume_transform){.position = {0, 1, -2}});
    add_instance(square, SIZED(material_desc, .emission_nits = {900, 600, 300}),
                 (brume_transform){.position = {-2, 1, -1}, .rotation = {0, 60, 0}});
    add_instance(square, SIZED(material_desc, .alpha = BRUME_ALPHA_MASK, .color_texture = chequer),
                 (brume_transform){.position = {2, 1, -1}});
    add_instance(square, SIZED(material_desc, .alpha = BRUME_ALPHA_MASK, .color_texture = chequer),
                 (brume_transform){.position = {0, 2.5, 0}, .scale = {0.1, 0.1, 0.1}});
    add_instance(square, SIZED(material_desc, .alpha = BRUME_ALPHA_BLEND, .opacity = 0.5),
                 (brume_transform){.position = {1.5, 1, 1}});
    add_instance(square, SIZED(material_desc, .color = {1, 0.5, 0.5}, .transmission = 1),
                 (brume_transform){.position = {-1.5, 1, 1}});
}

static void add_morphing_catcher(void) {
    gltf_writer gltf = gltf_begin();
    const int corners = GLTF_FLOATS(&gltf, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    const int mesh =
        gltf_add(&gltf, "meshes",
                 "{'primitives': [{'attributes': {'POSITION': %d}, 'targets': [{'POSITION': %d}]}],"
                 " 'weights': [0.5]}",
                 corners, corners);
    gltf_add(&gltf, "nodes", "{'mesh': %d}", mesh);
    const test_path path = gltf_save(&gltf, "morph.glb");
    brume_model model;
    MUST(brume_model_create(context, SIZED(model_desc, .path = path.text), &model));
    MUST(brume_instance_create(
        context, SIZED(instance_desc, .model = model, .matte = BRUME_MATTE_SHADOW_CATCHER),
        &(brume_instance){0}));
}

/* Just enough to be sorted into clusters. Only the spot has a shadow map, since one thread culls
 * for all maps and its loop must stay short. */
static void add_lamps(brume_texture projector) {
    static const brume_light_kind kinds[] = {BRUME_LIGHT_POINT, BRUME_LIGHT_SPOT,
                                             BRUME_LIGHT_RECTANGLE, BRUME_LIGHT_TUBE,
                                             BRUME_LIGHT_POINT};
    for (size_t index = 0; index < BRUME_COUNT(kinds); index++) {
        brume_light_desc *lamp = SIZED(light_desc, .kind = kinds[index], .intensity = 20000,
                                       .position = {(double)index - 2, 3, 0.5});
        lamp->no_opaque_shadows = lamp->kind != BRUME_LIGHT_SPOT;
        if (lamp->kind == BRUME_LIGHT_SPOT)
            lamp->projector = projector;
        MUST(brume_light_create(context, lamp, &(brume_light){0}));
    }
}

/* Two overlapping volumes that burn and are blurred along their velocities, in fog. */
static void add_media(void) {
    float values[VOXEL_COUNT], velocities[3 * VOXEL_COUNT] = {0};
    for (size_t voxel = 0; voxel < VOXEL_COUNT; voxel++)
        values[voxel] = velocities[3 * voxel + 1] = (float)(1 + voxel % 3) / 3;
    brume_grid grid;
    MUST(brume_grid_create(context,
                           SIZED(grid_desc, .counts = {GRID_SIDE, GRID_SIDE, GRID_SIDE},
                                 .voxel_size = {0.25, 0.25, 0.25}, .values = values,
                                 .flames = values, .velocities = velocities),
                           &grid));
    for (int index = 0; index < 2; index++)
        MUST(brume_volume_create(context,
                                 SIZED(volume_desc, .grid = grid, .density = 1,
                                       .fire = index ? BRUME_FIRE_FLAME : BRUME_FIRE_NONE,
                                       .fire_lights_nothing = true, .shutter_seconds = 0.05,
                                       .velocity_scale = 1,
                                       .transform = {.position = {-0.5 * index, 0.5, 1}}),
                                 &(brume_volume){0}));
    MUST(brume_fog_create(context, SIZED(fog_desc), &(brume_fog){0}));
}

void build_small_scene(void) {
    const brume_texture chequer = add_chequer();
    add_squares(chequer);
    add_morphing_catcher();
    add_lamps(chequer);
    add_media();
    MUST(brume_scene_set_environment(context, SIZED(environment_desc, .atmosphere = true)));
    brume_camera camera;
    MUST(brume_camera_create(
        context, SIZED(camera_desc, .position = {0, 2, 6}, .target = {0, 1, 0}, .aperture_m = 0.1),
        &camera));
    MUST(brume_scene_set_camera(context, camera));
}

#include "stage.h"

#include <string.h>

brume_view view;
static BRUME_ARRAY(brume_id) kept;

int begin_stage(void **state) {
    (void)state;
    messages.text[0] = 0;
    MUST(brume_view_create(context, SIZED(view_desc, .width = SIDE, .height = SIDE), &view));
    MUST(brume_scene_set_time(context, 0));
    keep(view.id);
    set_option("gi", "none");
    set_sky(0);
    LOOK(.projection = BRUME_PROJECTION_ORTHOGRAPHIC, .position = {0, 0, 10}, .height_m = 2);
    return 0;
}

/* Some may be gone already. */
int end_stage(void **state) {
    (void)state;
    while (kept.count)
        brume_object_destroy(context, kept.items[--kept.count]);
    return brume_scene_set_water(context, NULL);
}

brume_id keep(brume_id object) {
    brume_array_push(&kept, object);
    return object;
}

brume_material add_material(const brume_material_desc *desc) {
    brume_material material;
    MUST(brume_material_create(context, desc, &material));
    return (brume_material){keep(material.id)};
}

brume_texture add_texture(const brume_texture_desc *desc) {
    brume_texture texture;
    MUST(brume_texture_create(context, desc, &texture));
    return (brume_texture){keep(texture.id)};
}

brume_id add_part(brume_part_desc part, brume_transform transform) {
    brume_mesh mesh;
    brume_instance instance;
    MUST(brume_mesh_create(context, SIZED(mesh_desc, .parts = &part, .part_count = 1), &mesh));
    MUST(brume_instance_create(context, SIZED(instance_desc, .mesh = mesh, .transform = transform),
                               &instance));
    keep(mesh.id);
    return keep(instance.id);
}

brume_id add_shape(test_shape *shape, brume_material material, brume_transform transform) {
    const brume_id instance = add_part(*SIZED(part_desc, .vertex_count = shape->count,
                                              .positions = shape->items->raw, .material = material),
                                       transform);
    free(shape->items);
    *shape = (test_shape){0};
    return instance;
}

brume_id add_light(const brume_light_desc *desc) {
    brume_light light;
    MUST(brume_light_create(context, desc, &light));
    return keep(light.id);
}

brume_id add_square(brume_material material, brume_instance_desc desc) {
    const brume_part_desc part = square_part(material);
    brume_instance instance;
    MUST(brume_mesh_create(context, SIZED(mesh_desc, .parts = &part, .part_count = 1), &desc.mesh));
    MUST(brume_instance_create(context, &desc, &instance));
    keep(desc.mesh.id);
    return keep(instance.id);
}

brume_grid add_block(void) {
    enum {
        VOXELS = 16
    };
    float values[VOXELS * VOXELS * VOXELS];
    const double size = 1.0 / VOXELS, first = size / 2 - 0.5;
    for (size_t i = 0; i < BRUME_COUNT(values); i++)
        values[i] = 1;
    brume_grid grid;
    MUST(brume_grid_create(context,
                           SIZED(grid_desc, .counts = {VOXELS, VOXELS, VOXELS}, .values = values,
                                 .voxel_size = {size, size, size}, .origin = {first, first, first}),
                           &grid));
    return (brume_grid){keep(grid.id)};
}

brume_id add_smoke(const brume_volume_desc *desc) {
    brume_volume volume;
    MUST(brume_volume_create(context, desc, &volume));
    return keep(volume.id);
}

brume_id add_fog(const brume_fog_desc *desc) {
    brume_fog fog;
    MUST(brume_fog_create(context, desc, &fog));
    return keep(fog.id);
}

brume_id add_box(brume_material material, brume_transform transform) {
    test_shape cube = {0};
    add_cube(&cube, 1);
    return add_shape(&cube, material, transform);
}

void look(const brume_camera_desc *desc) {
    brume_camera camera;
    MUST(brume_camera_create(context, desc, &camera));
    MUST(brume_scene_set_camera(context, camera));
    keep(camera.id);
}

void set_option(const char *name, const char *value) {
    MUST(brume_view_set_option(context, view, name, value));
}

void set_sky(double nits) {
    MUST(
        brume_scene_set_environment(context, SIZED(environment_desc, .color = {nits, nits, nits})));
}

void destroy(brume_id object) {
    MUST(brume_object_destroy(context, object));
}

static brume_picture shoot_outputs(uint32_t samples, uint32_t outputs) {
    MUST(brume_view_render(
        context, view, SIZED(frame_desc, .samples = samples, .outputs = outputs, .wait = true)));
    brume_picture *picture = SIZED(picture);
    MUST(brume_view_read(context, view, picture));
    return *picture;
}

brume_picture shoot(uint32_t samples) {
    return shoot_outputs(samples, 2 * BRUME_OUTPUT_REACTIVE - 1);
}

brume_picture shoot_anew(uint32_t samples) {
    MUST(brume_view_cut(context, view));
    return shoot(samples);
}

brume_picture shoot_settled(int frame_count) {
    brume_picture picture = shoot_anew(0);
    for (int frame = 1; frame < frame_count; frame++)
        picture = shoot(0);
    return picture;
}

brume_picture shoot_layers(uint32_t samples) {
    return shoot_outputs(samples,
                         BRUME_OUTPUT_LINEAR | BRUME_OUTPUT_EMISSION | BRUME_OUTPUT_LIGHT_GROUPS);
}

double group_red(brume_picture picture, const char *name, size_t pixel) {
    for (uint32_t group = 0; group < picture.light_group_count; group++)
        if (strcmp(picture.light_group_names[group], name) == 0)
            return picture.light_groups[group][3 * pixel];
    return NAN;
}

brume_dvec3 pixel_center(size_t pixel) {
    const size_t row = pixel / SIDE;
    return (brume_dvec3){
        {((double)(pixel % SIDE) + 0.5) * 2 / SIDE - 1, 1 - ((double)row + 0.5) * 2 / SIDE, 0}};
}

size_t pixel_at(double x, double y) {
    return (size_t)((1 - y) * SIDE / 2) * SIDE + (size_t)((1 + x) * SIDE / 2);
}

double red_at(brume_picture picture, double x, double y) {
    return picture.linear[4 * pixel_at(x, y)];
}

double alpha_at(brume_picture picture, double x, double y) {
    return picture.linear[4 * pixel_at(x, y) + 3];
}

double mean_red(brume_picture picture) {
    double sum = 0;
    for (size_t i = 0; i < (size_t)picture.width * picture.height; i++)
        sum += picture.linear[4 * i];
    return sum / (picture.width * picture.height);
}

float *copy_linear(brume_picture picture) {
    return brume_duplicate(picture.linear, (size_t)picture.width * picture.height,
                           4 * sizeof(float));
}

double difference(brume_picture picture, double scale, const float *expected) {
    double sum = 0, total = 0;
    for (size_t i = 0; i < (size_t)4 * picture.width * picture.height; i++)
        if (i % 4 != 3) {
            sum += fabs(picture.linear[i] / scale - expected[i]);
            total += expected[i];
        }
    assert_true(total > 0);
    return sum / total;
}

void check_error(const char *what, double error, double limit, const char *file, int line) {
    print_message("%s: off by %.3g%%, of %.3g%% allowed\n", what, 100 * error, 100 * limit);
    check_near(error, 0, limit, what, file, line);
}

double worse_error(double worst, double value, double expected) {
    const double error = fabs(value / expected - 1);
    return isnan(worst) || error <= worst ? worst : error;
}

/* Small scenes through the public API. Each test starts with nothing but a black sky, a view of
 * SIDE pixels a side with --gi none, and an orthographic camera on +Z that sees from -1 to 1. */
#pragma once

#include "api/fixture.h"
#include "mesh/shapes.h"

enum {
    SIDE = 32,
    MIDDLE = SIDE * SIDE / 2 + SIDE / 2
};

extern brume_view view;

int begin_stage(void **state);
int end_stage(void **state);
#define STAGE_TEST(name) cmocka_unit_test_setup_teardown(name, begin_stage, end_stage)

/* Whatever these add is destroyed when the test ends. */
brume_id keep(brume_id object);
brume_material add_material(const brume_material_desc *desc);
brume_id add_part(brume_part_desc part, brume_transform transform);
/* Frees the shape. */
brume_id add_shape(test_shape *shape, brume_material material, brume_transform transform);
brume_id add_light(const brume_light_desc *desc);
brume_texture add_texture(const brume_texture_desc *desc);
/* The square of SQUARE, with the rest of an instance's fields. */
brume_id add_square(brume_material material, brume_instance_desc desc);
/* A grid of ones, which is as if it filled the cube from -0.5 to 0.5. */
brume_grid add_block(void);
brume_id add_smoke(const brume_volume_desc *desc);
brume_id add_fog(const brume_fog_desc *desc);
/* A cube from -1 to 1. */
brume_id add_box(brume_material material, brume_transform transform);

#define AT(...) ((brume_transform){__VA_ARGS__})
#define MATERIAL(...) add_material(SIZED(material_desc, __VA_ARGS__))
#define MATTE(...) MATERIAL(.literal = BRUME_FIELD_SPECULAR, __VA_ARGS__)
#define SQUARE(material, ...) add_part(square_part(material), AT(__VA_ARGS__))
#define INSTANCE(material, ...) add_square(material, *SIZED(instance_desc, __VA_ARGS__))
#define SMOKE(...) add_smoke(SIZED(volume_desc, .grid = add_block(), __VA_ARGS__))
#define LIGHT(...) add_light(SIZED(light_desc, __VA_ARGS__))
/* With no penumbra. */
#define SUN(lux, ...)                                                                              \
    LIGHT(.kind = BRUME_LIGHT_SUN, .literal = BRUME_FIELD_ANGLE, .intensity = (lux),               \
          .direction = {__VA_ARGS__})
#define BOX(material, ...) add_box(material, AT(__VA_ARGS__))
#define FOG(...) add_fog(SIZED(fog_desc, __VA_ARGS__))
#define ENVIRONMENT(...)                                                                           \
    MUST(brume_scene_set_environment(context, SIZED(environment_desc, __VA_ARGS__)))
#define LOOK(...) look(SIZED(camera_desc, __VA_ARGS__))

void look(const brume_camera_desc *desc);
void set_option(const char *name, const char *value);
void set_sky(double nits);
void destroy(brume_id object);

/* Has every output, and lives until the next one. 0 samples is a real-time frame. */
brume_picture shoot(uint32_t samples);
/* With no history, and the same noise each time. */
brume_picture shoot_anew(uint32_t samples);
/* The last of so many real-time frames of a new view. */
brume_picture shoot_settled(int frame_count);
/* Has the linear output, the emission and the light groups. */
brume_picture shoot_layers(uint32_t samples);
double group_red(brume_picture picture, const char *name, size_t pixel);

/* Where the first camera's pixel looks. */
brume_dvec3 pixel_center(size_t pixel);
size_t pixel_at(double x, double y);
double red_at(brume_picture picture, double x, double y);
double alpha_at(brume_picture picture, double x, double y);
double mean_red(brume_picture picture);

/* A copy of the linear output. The test frees it. */
float *copy_linear(brume_picture picture);
/* The summed difference of the colours over the sum of `expected`, after dividing by `scale`. */
double difference(brume_picture picture, double scale, const float *expected);

/* Fails above `limit`. It prints the error either way, since the manual quotes these. */
#define assert_error(what, error, limit) check_error((what), (error), (limit), __FILE__, __LINE__)
void check_error(const char *what, double error, double limit, const char *file, int line);
/* The larger of `worst` and the relative error. Unlike fmax, it keeps a NaN. */
double worse_error(double worst, double value, double expected);

int run_visibility_tests(void);
int run_lighting_tests(void);
int run_level_tests(void);
int run_lamp_tests(void);
int run_shadow_tests(void);
int run_sky_tests(void);
int run_fog_tests(void);
int run_transparency_tests(void);
int run_bloom_tests(void);
int run_blur_tests(void);
int run_debug_view_tests(void);
int run_texture_tests(void);
int run_volume_tests(void);
int run_volume_lighting_tests(void);
int run_volume_material_tests(void);
int run_volume_motion_tests(void);
int run_volume_shadow_tests(void);
int run_volume_sorting_tests(void);
int run_volume_view_tests(void);
int run_fluid_flow_tests(void);
int run_fluid_picture_tests(void);
int run_water_optics_tests(void);
int run_water_wave_tests(void);
int run_water_scene_tests(void);
int run_occlusion_tests(void);
int run_occlusion_change_tests(void);
int run_occlusion_light_tests(void);
int run_output_tests(void);
int run_accident_tests(void);
int run_refinement_tests(void);
int run_upscaling_tests(void);
int run_matte_tests(void);
int run_light_layer_tests(void);

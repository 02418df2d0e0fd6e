/* What the tests of the model readers share. A model lasts until the next one is read. */
#pragma once

#include "format/model.h"
#include "support/gltf_writer.h"
#include "support/transcoding.h"

/* Null if it is refused. Whatever is accepted must also decode. */
const brume_model_data *try_model(const char *path);
const brume_model_data *read_model(test_path path);
/* Both save the file as GLB first. */
const brume_model_data *read_gltf(gltf_writer *gltf);
#define assert_gltf_refused(gltf, cause) assert_refused(gltf_save(gltf, "bad.glb"), cause)

#define assert_refused(path, cause)                                                                \
    do {                                                                                           \
        assert_null(try_model((path).text));                                                       \
        assert_contains(latest.error.message, cause);                                              \
    } while (0)

#define assert_vector(vector, x, y, z, tolerance)                                                  \
    assert_near(brume_dvec3_length(brume_dvec3_subtract(vector, (brume_dvec3){{x, y, z}})), 0,     \
                tolerance)

/* The triangle (0, 0, 0), (1, 0, 0), (0, 1, 0) as an accessor. */
int add_triangle_positions(gltf_writer *gltf);
/* A mesh of one primitive, given as for gltf_add, and a node that shows it. */
#define SHOW_PRIMITIVE(gltf, format, ...)                                                          \
    gltf_add(gltf, "nodes", "{'mesh': %d}",                                                        \
             gltf_add(gltf, "meshes", "{'primitives': [" format "]}", __VA_ARGS__))

/* A scratch PNG of one colour. */
test_path save_png(const char *name, uint8_t red, uint8_t green, uint8_t blue);

brume_dvec3 widen(brume_vec3 vector);
/* There must be one. */
uint32_t vertex_at(const brume_mesh_data *mesh, double x, double y, double z);
/* The sum of the triangles' normals times their areas, which shows their winding. */
brume_dvec3 area_vector(const brume_mesh_data *mesh);
brume_dvec3 vertex_color(const brume_mesh_data *mesh, uint32_t vertex);
brume_affine model_from_node(const brume_model_data *model, uint32_t node);
/* At rest, and without instances. */
brume_box model_bounds(const brume_model_data *model);
uint32_t node_named(const brume_model_data *model, const char *name);
/* The first texel's red, green and blue, from 0 to 255, and its alpha unless that is null. */
brume_dvec3 slot_texel(const brume_model_data *model, uint32_t material, uint32_t slot, int *alpha);

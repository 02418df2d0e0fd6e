/* OBJ, FBX, PLY and STL. */
#include "model/fixture.h"

#include <string.h>

#define SQUARE_OBJ                                                                                 \
    "v 0 0 0\r\nv 2 0 0\r\nv 2 2 0\r\nv 0 2 0\r\nvt 0 0\r\nvt 1 0\r\nvt 1 1\r\nvt 0 1\r\n"         \
    "usemtl paint\r\nf 1/1 2/2 3/3 4/4"

static const brume_model_data *read_obj(const char *material) {
    char *library = brume_format("newmtl paint\n%s\n", material);
    save_text("my paints.mtl", library);
    free(library);
    return read_model(save_text("square.obj", "\xef\xbb\xbfmtllib my paints.mtl\r\n" SQUARE_OBJ));
}

static void obj_with_a_phong_material(void **state) {
    (void)state;
    const brume_model_data *model = read_obj("Kd 0.5 0.25 0\nNs 30\nKe 0 4 0\nd 0.5");
    const brume_mesh_data *mesh = &model->meshes[0].data;
    assert_vector(area_vector(mesh), 0, 0, 4, 0);
    assert_near(mesh->vertices[vertex_at(mesh, 0, 2, 0)].uv.y, 0, 0);
    const brume_material_data *material = model->materials;
    assert_vector(widen(glms_vec3(material->base_color)), 0.5, 0.25, 0, 0);
    assert_vector(widen(material->emission_nits), 0, 4, 0, 0);
    assert_near(material->base_color.w, 0.5, 0);
    assert_near(material->roughness, 0.5, 1e-6);
    assert_near(material->metallic, 0, 0);
    assert_int_equal(material->flags, BRUME_MATERIAL_DOUBLE_SIDED | BRUME_MATERIAL_BLENDED);
    assert_contains(latest.dependencies, "my paints.mtl\n");
    assert_string_equal(latest.messages.text, "");
}

static void obj_with_numbers_that_start_with_a_point(void **state) {
    (void)state;
    const brume_model_data *model =
        read_model(save_text("short.obj", "v -.5 0 0\nv .5 0 0\nv\t.5\t.5\t0\nf 1 2 3\n"));
    assert_vector(area_vector(&model->meshes[0].data), 0, 0, 0.25, 0);
}

static void obj_with_maps(void **state) {
    (void)state;
    save_png("wood.png", 200, 100, 50);
    save_png("dark.png", 60, 60, 60);
    save_png("light.png", 180, 180, 180);
    const brume_model_data *model =
        read_obj("Kd 0 0 0\nmap_Kd C:\\Users\\me\\wood.png\nmap_d light.png\nmap_Pr dark.png\n"
                 "map_Pm light.png\nmap_Bump dark.png");
    int alpha;
    assert_vector(slot_texel(model, 0, BRUME_SLOT_BASE_COLOR, &alpha), 200, 100, 50, 2);
    assert_near(alpha, 180, 1);
    assert_vector(slot_texel(model, 0, BRUME_SLOT_METALLIC_ROUGHNESS, NULL), 255, 60, 180, 2);
    assert_vector(widen(glms_vec3(model->materials->base_color)), 1, 1, 1, 0);
    assert_true(model->materials->flags & BRUME_MATERIAL_MASKED);
    assert_contains(latest.messages.text, "\"dark.png\" is left out: it is a height map");

    save_png("normals.png", 128, 128, 255);
    model = read_obj("map_Bump normals.png\nPr 0.25\nPm 1");
    assert_int_equal(model->materials->used_slots, 1 << BRUME_SLOT_NORMAL);
    assert_true(model->materials->roughness == 0.25 && model->materials->metallic == 1);
}

static void obj_with_missing_files(void **state) {
    (void)state;
    assert_vector(widen(glms_vec3(read_obj("Kd 1 0 0\nmap_Kd gone.png")->materials->base_color)), 1,
                  0, 0, 0);
    assert_contains(latest.messages.text, "\"gone.png\" is left out");
    const brume_model_data *model =
        read_model(save_text("alone.obj", "mtllib gone.mtl\no caf\xe9\n" SQUARE_OBJ));
    assert_int_equal(model->nodes[node_named(model, "caf_")].mesh, 0);
    assert_contains(latest.messages.text, "\"gone.mtl\" are left out");
}

#define PLY_HEADER(format)                                                                         \
    "ply\nformat " format " 1.0\nelement vertex 3\nproperty uchar red\nproperty uchar green\n"     \
    "property uchar blue\nproperty float x\nproperty float y\nproperty float z\n"                  \
    "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
#define PLY_VERTICES PLY_HEADER("ascii") "10 0 0 0 0 0\n255 188 0 1 0 0\n0 0 0 0 1 0\n"

/* Its first byte of data is a line feed. */
static brume_writer binary_ply(void) {
    const char header[] = PLY_HEADER("binary_little_endian");
    const uint8_t colors[3][3] = {{10, 0, 0}, {255, 188, 0}};
    const float positions[3][3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    brume_writer file = {0};
    brume_write_bytes(&file, header, strlen(header));
    for (int i = 0; i < 3; i++) {
        brume_write_bytes(&file, colors[i], sizeof *colors);
        brume_write_bytes(&file, positions[i], sizeof *positions);
    }
    brume_array_push(&file, 3);
    brume_write_bytes(&file, (const int32_t[]){0, 1, 2}, 12);
    return file;
}

static brume_writer binary_stl(void) {
    const char header[84] = {'s', 'o', 'l', 'i', 'd', [80] = 1};
    const float triangle[] = {0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0};
    brume_writer file = {0};
    brume_write_bytes(&file, header, sizeof header);
    brume_write_bytes(&file, triangle, sizeof triangle);
    brume_write_bytes(&file, "\0", 2);
    return file;
}

static void ply_with_srgb_vertex_colors(void **state) {
    (void)state;
    const brume_writer binary = binary_ply();
    const test_path paths[] = {save_text("text.ply", PLY_VERTICES "3 0 1 2"),
                               save_bytes("binary.ply", brume_writer_bytes(&binary))};
    for (int i = 0; i < 2; i++) {
        const brume_model_data *model = read_model(paths[i]);
        const brume_mesh_data *mesh = &model->meshes[0].data;
        assert_vector(area_vector(mesh), 0, 0, 0.5, 0);
        assert_vector(vertex_color(mesh, vertex_at(mesh, 1, 0, 0)), 1, 0.503, 0, 1e-3);
        assert_vector(widen(glms_vec3(model->materials->base_color)), 1, 1, 1, 0);
    }
    free(binary.items);
}

#define PLY_SQUARE(header, between, faces)                                                         \
    "ply\r\nformat ascii 1.0\r\ncomment TextureFile my wood.png\r\nelement vertex 4\r\n"           \
    "property float x\r\nproperty float y\r\nproperty float z\r\nproperty float nx\r\n" header     \
    "end_header\r\n0 0 0 nan\r\n1 0 0 0\r\n1 1 0 0\r\n0 1 0 0\r\n" between faces
#define PLY_FACES(count) "element face " #count "\nproperty list uchar int vertex_indices\n"

static void ply_as_other_programs_write_it(void **state) {
    (void)state;
    const char *const texts[] = {
        PLY_SQUARE(PLY_FACES(2), "", "3 0 1 2\n3 0 2 3"),
        PLY_SQUARE("element camera 1\nproperty float view_px\n" PLY_FACES(1), "7\n", "4 0 1 2 3\n"),
        PLY_SQUARE(PLY_FACES(3), "", "0\n2 0 1\n4 0 1 2 3\n"),
    };
    for (size_t i = 0; i < BRUME_COUNT(texts); i++)
        assert_vector(area_vector(&read_model(save_text("a.ply", texts[i]))->meshes->data), 0, 0, 1,
                      0);
}

static void ply_keeps_the_seams_between_its_faces(void **state) {
    (void)state;
    save_png("my wood.png", 200, 100, 50);
    const brume_model_data *model = read_model(
        save_text("seam.ply", PLY_SQUARE(PLY_FACES(2) "property list uchar float texcoord\n", "",
                                         "3 0 1 2 6 0 0 0 0 0 0\n3 0 2 3 6 1 0 1 0 1 0\n")));
    assert_vector(slot_texel(model, 0, BRUME_SLOT_BASE_COLOR, NULL), 200, 100, 50, 2);
    const brume_mesh_data *mesh = &model->meshes->data;
    assert_int_equal(mesh->vertex_count, 6);
    double u_sum = 0;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        u_sum += mesh->vertices[i].uv.x;
    assert_near(u_sum, 3, 0);
}

/* A crash would end this program, in which the reader runs. */
static void a_damaged_ply_is_refused_or_harmless(void **state) {
    (void)state;
    const brume_writer file = binary_ply();
    size_t refused = 0;
    for (size_t i = 0; i < file.count; i++) {
        const uint8_t original = file.items[i];
        for (const char *damage = "\1\n 9\xff"; *damage; damage++) {
            file.items[i] = *damage;
            refused += !try_model(save_bytes("bad.ply", brume_writer_bytes(&file)).text);
        }
        file.items[i] = original;
    }
    assert_in_range(refused, file.count, 5 * file.count - 1);
    free(file.items);
}

#define ON_THE_MAP(word)                                                                           \
    word "500000.1 4649776.1 10\n" word "500000.2 4649776.1 10\n" word "500000.1 4649776.2 10\n"

static void map_coordinates_keep_their_precision(void **state) {
    (void)state;
    const test_path paths[] = {
        save_text("site.obj", "\xef\xbb\xbf" ON_THE_MAP("v ") "vn 0 0 1\nf 1//1 2//1 3//1\n"),
        save_text("site.stl", "SOLID SITE\nFACET NORMAL 0 0 1\nOUTER LOOP\n" ON_THE_MAP(
                                  "  VERTEX ") "ENDLOOP\nENDFACET\nENDSOLID\n"),
        save_text("site.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproperty double x\n"
                              "property double y\nproperty double z\n" PLY_FACES(
                                  1) "end_header\n" ON_THE_MAP("") "3 0 1 2\n")};
    for (size_t i = 0; i < BRUME_COUNT(paths); i++) {
        const brume_box bounds = model_bounds(read_model(paths[i]));
        assert_vector(bounds.min, 500000.1, 4649776.1, 10, 1e-6);
        assert_vector(bounds.max, 500000.2, 4649776.2, 10, 1e-6);
    }
}

#define STL_FACET                                                                                  \
    "solid part\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\n"       \
    "endloop\nendfacet\n"

static void stl_as_text_binary_and_padded(void **state) {
    (void)state;
    assert_vector(area_vector(&read_model(save_text("a.stl", STL_FACET "endsolid"))->meshes->data),
                  0, 0, 0.5, 0);
    brume_writer file = binary_stl();
    for (int padding = 0; padding < 2; padding++) {
        const brume_mesh_data *mesh =
            &read_model(save_bytes("b.STL", brume_writer_bytes(&file)))->meshes->data;
        assert_vector(area_vector(mesh), 0, 0, 0.5, 0);
        assert_int_equal(mesh->vertices->normal, BRUME_NO_DIRECTION);
        brume_array_push(&file, 0);
    }
    free(file.items);
}

/* A triangle in inches with +Z up, held by a bone that moves for two seconds, with a blend shape.
 */
static const char fbx[] =
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
    "GlobalSettings: {\n Properties70: {\n"
    "  P: \"UpAxis\", \"int\", \"\", \"\",2\n  P: \"FrontAxis\", \"int\", \"\", \"\",1\n"
    "  P: \"FrontAxisSign\", \"int\", \"\", \"\",-1\n"
    "  P: \"UnitScaleFactor\", \"double\", \"\", \"\",2.54\n }\n}\n"
    "Objects: {\n"
    " Geometry: 1, \"Geometry::\", \"Mesh\" {\n  Vertices: *9 {\n a: 0,0,0,100,0,0,0,200,300\n }\n"
    "  PolygonVertexIndex: *3 {\n a: 0,1,-3\n }\n }\n"
    " Model: 2, \"Model::sail\", \"Mesh\" {\n Version: 232\n }\n"
    " Model: 3, \"Model::mast\", \"LimbNode\" {\n Version: 232\n Properties70: {\n"
    "  P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",7,0,0\n }\n }\n"
    " Deformer: 4, \"Deformer::\", \"Skin\" {\n Version: 101\n }\n"
    " Deformer: 5, \"SubDeformer::\", \"Cluster\" {\n"
    "  Indexes: *3 {\n a: 0,1,2\n }\n Weights: *3 {\n a: 1,1,1\n }\n"
    "  Transform: *16 {\n a: 1,0,0,0,0,1,0,0,0,0,1,0,-7,0,0,1\n }\n"
    "  TransformLink: *16 {\n a: 1,0,0,0,0,1,0,0,0,0,1,0,7,0,0,1\n }\n }\n"
    " AnimationStack: 6, \"AnimStack::hoist\", \"\" {\n Version: 1\n }\n"
    " AnimationLayer: 7, \"AnimLayer::\", \"\" {\n Version: 1\n }\n"
    " AnimationCurveNode: 8, \"AnimCurveNode::T\", \"\" {\n Version: 1\n }\n"
    " AnimationCurve: 9, \"AnimCurve::\", \"\" {\n"
    "  KeyTime: *2 {\n a: 0,92372316000\n }\n KeyValueFloat: *2 {\n a: 7,50\n }\n }\n"
    " Deformer: 10, \"Deformer::\", \"BlendShape\" {\n Version: 100\n }\n"
    " Deformer: 11, \"SubDeformer::wind\", \"BlendShapeChannel\" {\n DeformPercent: 0\n }\n"
    " Geometry: 12, \"Geometry::wind\", \"Shape\" {\n Indexes: *1 {\n a: 1\n }\n"
    "  Vertices: *3 {\n a: 0,9,0\n }\n Normals: *3 {\n a: 0,0,0\n }\n }\n"
    " AnimationCurveNode: 13, \"AnimCurveNode::DeformPercent\", \"\" {\n Version: 1\n }\n"
    "}\nConnections: {\n"
    " C: \"OO\",2,0\n C: \"OO\",3,0\n C: \"OO\",1,2\n C: \"OO\",4,1\n C: \"OO\",5,4\n"
    " C: \"OO\",3,5\n C: \"OO\",7,6\n C: \"OO\",8,7\n C: \"OP\",8,3, \"Lcl Translation\"\n"
    " C: \"OP\",9,8, \"d|X\"\n C: \"OO\",10,1\n C: \"OO\",11,10\n C: \"OO\",12,11\n"
    " C: \"OO\",13,7\n C: \"OP\",13,11, \"DeformPercent\"\n C: \"OP\",9,13, "
    "\"d|DeformPercent\"\n}\n";

/* The last key's value. */
static const float *final_value(const brume_model_data *model, const char *node, uint32_t path) {
    const brume_model_channel *channel = model->channels;
    while (channel->node != node_named(model, node) || channel->path != path)
        assert_true(++channel < model->channels + model->channel_count);
    assert_near(model->key_floats[channel->first_time + channel->key_count - 1], 2, 1e-6);
    return model->key_floats + channel->first_value + (channel->key_count - 1) * channel->width;
}

static void fbx_with_units_axes_a_skin_and_a_morph(void **state) {
    (void)state;
    const brume_model_data *model = read_model(save_text("sail.fbx", fbx));
    const brume_box bounds = model_bounds(model);
    assert_vector(bounds.min, 0, 0, -5.08, 1e-6);
    assert_vector(bounds.max, 2.54, 7.62, 0, 1e-6);

    assert_int_equal(model->nodes[node_named(model, "sail")].skin, 0);
    assert_int_equal(model->joints->node, node_named(model, "mast"));
    const brume_affine joint = model_from_node(model, model->joints->node);
    const brume_affine pose = brume_affine_multiply(&joint, &model->joints->joint_from_bind);
    assert_vector(brume_affine_point(&pose, (brume_dvec3){{100, 0, 0}}), 2.54, 0, 0, 1e-6);
    assert_vector(widen(model->meshes->data.morph_offsets->position), 0, 9, 0, 0);

    assert_near(*final_value(model, "mast", BRUME_CHANNEL_TRANSLATION), 50, 1e-4);
    assert_near(*final_value(model, "sail", BRUME_CHANNEL_WEIGHTS), 0.5, 1e-6);
}

static void every_truncation_of_binary_files_is_refused(void **state) {
    (void)state;
    const brume_writer files[] = {binary_ply(), binary_stl()};
    for (int i = 0; i < 2; i++) {
        for (size_t size = 1; size < files[i].count; size++)
            assert_refused(
                save_bytes(i ? "cut.stl" : "cut.ply", (brume_bytes){files[i].items, size}),
                "truncated");
        free(files[i].items);
    }
}

static void bad_files_are_refused(void **state) {
    (void)state;
    assert_refused(save_text("cut.ply", PLY_VERTICES "3 0 1"), "truncated");
    assert_refused(save_text("far.ply", PLY_VERTICES "3 0 1 7\n"), "index 7 is out of range");
    assert_refused(save_text("odd.ply", PLY_SQUARE("property real w\n", "", "")), "line 9");
    assert_refused(
        save_text(
            "strip.ply",
            PLY_SQUARE("element tristrips 1\nproperty list int int vertex_indices\n", "", "")),
        "strips");
    assert_refused(save_text("cloud.ply", PLY_SQUARE(PLY_FACES(0), "", "")), "only points");
    assert_refused(save_text("cut.stl", STL_FACET), "truncated");
    assert_refused(save_bytes("cut.fbx", (brume_bytes){fbx, sizeof fbx / 2}), "not a readable");
    assert_refused(save_text("far.obj", "v 0 0 0\nf 1 2 3\n"), "out of range");
    assert_refused(save_text("nan.obj", "v nan 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"), "not finite");
    assert_refused(save_text("dots.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n"), "only points or lines");
    assert_refused(save_text("page.obj", "<html>Not found</html>\n"), "no triangles");
    assert_refused(save_png("picture.obj", 0, 0, 0), "not an OBJ file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(obj_with_a_phong_material),
        cmocka_unit_test(obj_with_numbers_that_start_with_a_point),
        cmocka_unit_test(obj_with_maps),
        cmocka_unit_test(obj_with_missing_files),
        cmocka_unit_test(ply_with_srgb_vertex_colors),
        cmocka_unit_test(ply_as_other_programs_write_it),
        cmocka_unit_test(ply_keeps_the_seams_between_its_faces),
        cmocka_unit_test(a_damaged_ply_is_refused_or_harmless),
        cmocka_unit_test(map_coordinates_keep_their_precision),
        cmocka_unit_test(stl_as_text_binary_and_padded),
        cmocka_unit_test(fbx_with_units_axes_a_skin_and_a_morph),
        cmocka_unit_test(every_truncation_of_binary_files_is_refused),
        cmocka_unit_test(bad_files_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Where the files of a scene end up in the picture. */
#include "cli/fixture.h"
#include "support/vdb_writer.h"

#include <stdio.h>

#define VOXEL_M 0.25

enum {
    SIDE = 32
};

/* Of 1, 2 and 3 metres along X, Y and Z. Their faces lie halfway between voxels. */
static brume_box arm(int axis) {
    brume_box box = {{{-0.375, -0.375, -0.375}}, {{0.375, 0.375, 0.375}}};
    box.max.raw[axis] = axis + 1 + VOXEL_M / 2;
    return box;
}

static double inside_an_arm(brume_dvec3 point) {
    for (int axis = 0; axis < 3; axis++) {
        const brume_box box = arm(axis);
        if (point.x > box.min.x && point.y > box.min.y && point.z > box.min.z &&
            point.x < box.max.x && point.y < box.max.y && point.z < box.max.z)
            return 1;
    }
    return 0;
}

/* Turned here, so that the mesh does not depend on the code that turns the grid. */
static void write_arms(const char *path, bool z_is_up) {
    FILE *file = fopen(path, "w");
    for (int axis = 0; axis < 3; axis++) {
        const brume_box box = arm(axis);
        for (int corner = 0; corner < 8; corner++) {
            const double x = (corner & 1 ? box.max : box.min).x;
            const double y = (corner & 2 ? box.max : box.min).y;
            const double z = (corner & 4 ? box.max : box.min).z;
            fprintf(file, "v %g %g %g\n", x, z_is_up ? z : y, z_is_up ? -y : z);
        }
        fputs("f -8 -7 -5 -6\nf -4 -3 -1 -2\nf -8 -7 -3 -4\n"
              "f -6 -5 -1 -2\nf -8 -6 -2 -4\nf -7 -5 -1 -3\n",
              file);
    }
    assert_int_equal(fclose(file), 0);
}

/* Black against a white sky. A pixel is a voxel wide, and its centre lies on a row of voxels. */
static brume_float_image silhouette(const char *objects, const char *position) {
    write_text("scene.json",
               "{%s, 'sky': {'color': 1}, 'render': {'size': '%dx%d', 'gi': 'none', 'samples': 1},"
               " 'camera': {'type': 'orthographic', 'height': %g, 'position': %s,"
               "            'target': [0.125, 0.125, 0.125]}}",
               objects, SIDE, SIDE, SIDE * VOXEL_M, position);
    assert_done(BRUME("render", "scene.json", "-o", "scene.exr"));
    return read_linear("scene.exr");
}

#define FRONT "[0.125, 0.125, 9]"
#define RIGHT "[9, 0.125, 0.125]"
#define MESH "'models': [{'file': 'arms.obj'}]"
#define GRID(up) "'volumes': [{'file': 'arms.vdb', 'density': 20, 'up': '" up "'}]"

/* The two arms that lie across the view are 3 voxels thick, and share 3x3. */
static void check_that_they_coincide(const char *volumes, const char *position, int metres) {
    brume_float_image mesh = silhouette(MESH, position), grid = silhouette(volumes, position);
    int covered = 0;
    for (size_t i = 0; i < SIDE * SIDE; i++) {
        assert_near(grid.rgb[3 * i], mesh.rgb[3 * i], 0.01);
        covered += mesh.rgb[3 * i] < 0.5;
    }
    assert_int_equal(covered, 3 * (4 * metres + 2 * 2) - 3 * 3);
    free(mesh.rgb);
    free(grid.rgb);
}

static void test_a_grid_and_a_mesh_of_one_shape_coincide(void **state) {
    (void)state;
    VDB_WRITE("arms.vdb", {.name = "density",
                           .first = {-2, -2, -2},
                           .last = {13, 13, 13},
                           .field = inside_an_arm,
                           .volume_from_voxel = vdb_voxels_of_size(VOXEL_M)});
    write_arms("arms.obj", false);
    check_that_they_coincide(GRID("y"), FRONT, 1 + 2);
    check_that_they_coincide(GRID("y"), RIGHT, 2 + 3);
    write_arms("arms.obj", true);
    check_that_they_coincide(GRID("z"), FRONT, 1 + 3);
    check_that_they_coincide(GRID("z"), RIGHT, 2 + 3);
}

/* The box is 1 by 2 metres. What remains of it when it is flattened along the view is the same. */
static void test_a_scale_of_zero_flattens_or_hides(void **state) {
    (void)state;
    write_column("column.bvol");
    brume_float_image image =
        silhouette("'models': [{'file': 'box.obj', 'scale': 0},"
                   "  {'file': 'box.obj', 'scale': [0, 0, 1], 'position': [-2, 0, 0]},"
                   "  {'file': 'box.obj', 'scale': [1, 1, 0], 'position': [1.125, 0.125, 0]}],"
                   " 'volumes': [{'file': 'column.bvol', 'scale': 0, 'density': 9},"
                   "  {'file': 'column.bvol', 'scale': [1, 1, 0], 'density': 9}]",
                   FRONT);
    for (uint32_t y = 0; y < SIDE; y++)
        for (uint32_t x = 0; x < SIDE; x++)
            assert_near(*pixel_at(&image, x, y), !(x >= 20 && x < 24 && y >= 8 && y < 16), 1e-3);
    free(image.rgb);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_grid_and_a_mesh_of_one_shape_coincide),
        cmocka_unit_test(test_a_scale_of_zero_flattens_or_hides),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, NULL);
}

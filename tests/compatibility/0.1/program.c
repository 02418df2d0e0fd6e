/* A program as it was compiled against release 0.1. It declares what it uses by itself, so that it
 * cannot follow the headers, and it is never changed. Run it in this folder. It needs no device. */
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct context context;
typedef struct handle {
    uint64_t id;
} handle;

enum {
    OK = 0,
    ERROR_HANDLE = 3,
    ERROR_FILE = 5,
    LOG_ERROR = 0,
    FIELD_POSITION = 1,
    AIM_LOOK_AT = 1
};

typedef struct context_desc {
    size_t struct_size;
    const char *device, *store_folder, *transcoder_path;
    void (*log)(void *user, int level, const char *message);
    void (*progress)(void *user, const char *label, float fraction);
    void *user;
} context_desc;

typedef struct part_desc {
    size_t struct_size;
    uint32_t vertex_count, index_count;
    const uint32_t *indices;
    const float *positions, *normals, *tangents, *uvs, *colors;
    handle material;
} part_desc;

typedef struct mesh_desc {
    size_t struct_size;
    const char *label;
    const part_desc *parts;
    size_t part_count;
} mesh_desc;

typedef struct transform {
    double position[3], rotation[3], quaternion[4], scale[3], matrix[16];
} transform;

typedef struct fit {
    double units_m, size_m[3];
    bool stand, z_up;
} fit;

typedef struct instance_desc {
    size_t struct_size;
    const char *label;
    uint32_t literal;
    bool hidden;
    handle model, mesh, material;
    transform transform;
    fit fit;
    const char *clip_name;
    uint32_t clip_number;
    bool at_rest, play_once;
    double start_seconds, speed;
    const char *light_group;
    int matte;
    handle group;
    bool movable, slim, latency_critical, floats;
    double field_resolution;
    bool field_two_sided, no_occlusion;
} instance_desc;

typedef struct track_desc {
    size_t struct_size;
    int field, curve;
    bool loop;
    size_t key_count;
    const double *times, *values;
} track_desc;

typedef struct extent {
    size_t struct_size;
    double min[3], max[3], duration_seconds;
} extent;

typedef struct camera_desc {
    size_t struct_size;
    const char *label;
    int aim, projection;
    handle instance;
    double position[3], target[3], up[3], fov, height_m, fx, fy, cx, cy, near_m, aperture_m,
        focus_m;
} camera_desc;

typedef struct camera_state {
    size_t struct_size;
    bool orthographic;
    double world_from_camera[16], fx, fy, cx, cy, near_m, aperture_m, focus_m;
} camera_state;

typedef struct fog_desc {
    size_t struct_size;
    const char *label;
    uint32_t literal;
    double density, albedo[3], anisotropy, bounds_min[3], bounds_max[3], base_height_m,
        falloff_height_m, sun_reach_m;
} fog_desc;

typedef struct transmittance_desc {
    size_t struct_size;
    double from[3], to[3];
    bool ignores_volumes, ignores_fog;
} transmittance_desc;

typedef struct load_desc {
    size_t struct_size;
    const char *const *paths;
    size_t path_count;
    const char *search_folder, **bare_json;
} load_desc;

typedef struct option_state {
    size_t struct_size;
    const char *value;
    bool is_given;
} option_state;

int brume_context_create(const context_desc *desc, context **created);
void brume_context_destroy(context *brume);
const char *brume_context_error(const context *brume);
int brume_context_get_option(context *brume, const char *name, option_state *state);
int brume_mesh_create(context *brume, const mesh_desc *desc, handle *mesh);
int brume_instance_create(context *brume, const instance_desc *desc, handle *instance);
int brume_camera_create(context *brume, const camera_desc *desc, handle *camera);
int brume_camera_resolve(context *brume, handle camera, uint32_t width, uint32_t height,
                         camera_state *state);
int brume_fog_create(context *brume, const fog_desc *desc, handle *fog);
int brume_object_animate(context *brume, uint64_t object, const track_desc *track);
int brume_object_measure(context *brume, uint64_t object, extent *measured);
int brume_object_locate(context *brume, uint64_t object, double world_from_object[16]);
int brume_object_destroy(context *brume, uint64_t object);
int brume_scene_set_time(context *brume, double seconds);
int brume_scene_transmittance(context *brume, const transmittance_desc *desc, double *share);
int brume_scene_load(context *brume, const load_desc *desc);
int brume_file_describe(context *brume, const char *path, const char **json);

static context *brume;

static void expect(bool holds, const char *claim, int line) {
    if (holds)
        return;
    fprintf(stderr, "line %d: not so: %s\n%s\n", line, claim, brume_context_error(brume));
    exit(EXIT_FAILURE);
}

#define EXPECT(claim) expect((claim), #claim, __LINE__)
#define EXPECT_NEAR(value, expected) EXPECT(fabs((value) - (expected)) < 1e-4)

static void count_errors(void *count, int level, const char *message) {
    *(int *)count += level == LOG_ERROR && message[0];
}

static void place_a_triangle(void) {
    const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    const part_desc part = {sizeof part, .vertex_count = 3, .positions = corners};
    handle mesh, instance;
    EXPECT(brume_mesh_create(brume, &(mesh_desc){sizeof(mesh_desc), "sail", &part, 1}, &mesh) ==
           OK);
    const instance_desc placing = {sizeof placing, .mesh = mesh,
                                   .transform = {.position = {5, 0, 0}, .scale = {2, 3, 1}}};
    EXPECT(brume_instance_create(brume, &placing, &instance) == OK);

    /* A later library must not write past the end of an answer that has since grown. */
    struct {
        extent answer;
        uint64_t guard;
    } guarded = {{.struct_size = sizeof(extent)}, UINT64_MAX};
    EXPECT(brume_object_measure(brume, instance.id, &guarded.answer) == OK);
    EXPECT(guarded.guard == UINT64_MAX);
    EXPECT_NEAR(guarded.answer.max[0], 7);
    EXPECT_NEAR(guarded.answer.max[1], 3);

    const double times[] = {0, 2}, positions[] = {0, 0, 0, 0, 0, 8};
    const track_desc track = {sizeof track, FIELD_POSITION, .key_count = 2, times, positions};
    double matrix[16];
    EXPECT(brume_object_animate(brume, instance.id, &track) == OK);
    EXPECT(brume_scene_set_time(brume, 0.5) == OK);
    EXPECT(brume_object_locate(brume, instance.id, matrix) == OK);
    EXPECT_NEAR(matrix[14], 2);
    EXPECT(brume_object_destroy(brume, instance.id) == OK);
    EXPECT(brume_object_destroy(brume, instance.id) == ERROR_HANDLE);
}

static void look_through_fog(void) {
    const camera_desc lens = {sizeof lens, .aim = AIM_LOOK_AT, .position = {0, 0, 4},
                              .fov = 90,   .aperture_m = 0.5,  .focus_m = 3};
    handle camera, fog;
    camera_state state = {.struct_size = sizeof state};
    EXPECT(brume_camera_create(brume, &lens, &camera) == OK);
    EXPECT(brume_camera_resolve(brume, camera, 200, 100, &state) == OK);
    EXPECT_NEAR(state.fy, 50);
    EXPECT_NEAR(state.world_from_camera[14], 4);
    EXPECT_NEAR(state.focus_m, 3);

    const transmittance_desc line = {sizeof line, .to = {4, 0, 0}};
    double share;
    EXPECT(brume_fog_create(brume, &(fog_desc){sizeof(fog_desc), .density = 0.25}, &fog) == OK);
    EXPECT(brume_scene_transmittance(brume, &line, &share) == OK);
    EXPECT_NEAR(share, exp(-1));
}

static void load_files(void) {
    const char *path = "scene.json", *description;
    option_state samples = {.struct_size = sizeof samples};
    EXPECT(brume_scene_load(brume, &(load_desc){sizeof(load_desc), .paths = &path, 1}) == OK);
    EXPECT(brume_context_get_option(brume, "samples", &samples) == OK);
    EXPECT(samples.is_given && strcmp(samples.value, "7") == 0);
    EXPECT(brume_file_describe(brume, "fire.bvol", &description) == OK);
    EXPECT(strstr(description, "\"soot\""));
    EXPECT(brume_file_describe(brume, "absent.bvol", &description) == ERROR_FILE);
}

/* The arguments are a folder for the store, and the transcoder program. */
int main(int argument_count, char **arguments) {
    if (argument_count != 3)
        return EXIT_FAILURE;
    int error_count = 0;
    const context_desc setup = {sizeof setup, .store_folder = arguments[1], arguments[2],
                                count_errors, .user = &error_count};
    EXPECT(brume_context_create(&setup, &brume) == OK);
    place_a_triangle();
    look_through_fog();
    load_files();
    EXPECT(error_count == 2);
    brume_context_destroy(brume);
    return EXIT_SUCCESS;
}

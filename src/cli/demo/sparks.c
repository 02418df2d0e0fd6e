/* Embers that whirl up from the ketch's fire, and burn out. */
#include "cli/demo/subjects.h"

enum {
    SPARK_COUNT = 150,
    KEY_COUNT = 12
};

typedef struct flight {
    double times[KEY_COUNT], positions[KEY_COUNT][3], scales[KEY_COUNT][3];
} flight;

/* It has no size at either end, which hides its return to the deck. */
static flight plan_flight(vec3s start, int *random) {
    const float seconds = demo_random(random, 2, 4), head_start = demo_random(random, 0, 1);
    const float height_m = seconds * demo_random(random, 2.2f, 4);
    const float size = demo_random(random, 0.5f, 1.2f), phase = demo_random(random, 0, 7);
    const float drift_m = height_m * demo_random(random, -0.65f, 0.1f);
    flight made;
    for (int key = 0; key < KEY_COUNT; key++) {
        const float age = (float)key / (KEY_COUNT - 1), turn = phase + 7 * age;
        const vec3s offset =
            DEMO_VEC3((drift_m * age + cosf(turn)) * age, height_m * age, 1.5f * age * sinf(turn));
        made.times[key] = seconds * (age - head_start);
        for (int axis = 0; axis < 3; axis++) {
            made.positions[key][axis] = start.raw[axis] + offset.raw[axis];
            made.scales[key][axis] = key == 0 ? 0 : size * sqrtf(1 - age);
        }
    }
    return made;
}

static void fly(demo_scene *scene, brume_instance spark, const flight *path) {
    brume_track_desc track = {
        .struct_size = sizeof track,
        .field = BRUME_FIELD_POSITION,
        .loop = true,
        .key_count = KEY_COUNT,
        .times = path->times,
        .values = path->positions[0],
    };
    DEMO_TRY(scene, brume_object_animate, spark.id, &track);
    track.field = BRUME_FIELD_SCALE;
    track.values = path->scales[0];
    DEMO_TRY(scene, brume_object_animate, spark.id, &track);
}

void demo_add_sparks(demo_scene *scene, vec3s deck, double heading) {
    demo_shape shape = {0};
    demo_paint(&shape, DEMO_EMBER, 0);
    /* A streak, as a camera's shutter would draw it. */
    demo_tube(&shape, glms_vec3_zero(), DEMO_VEC3(-0.08f, 0.17f, 0), 0.012f, 0.03f);
    const brume_mesh streak = demo_shape_finish(scene, &shape, "spark");
    int random = 0;
    for (int spark = 0; spark < SPARK_COUNT; spark++) {
        const vec3s seat = DEMO_VEC3(demo_random(&random, -3, 3), 1, 0);
        const flight path = plan_flight(demo_placed_point(seat, deck, heading), &random);
        fly(scene, demo_place(scene, streak, deck, demo_random(&random, -80, 80)), &path);
    }
}

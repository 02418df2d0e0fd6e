/* A crowd from one process to another over a bad network. The two take turns by a clock of their
 * own, so the figures do not depend on the machine. Given a model's path and its scale, that is the
 * character. */
#include "fixture.h"
#include "relay.h"

#include "base/jobs.h"

#include <math.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    COLUMNS = 40,
    CROWD = 1200,
    NEAREST = 20,
    JOINT_COUNT = 24,
    FPS = 60,
    MEASURED_SECONDS = 20,
    BUDGET_BITS = 1000 * 1000
};

static const double SPACING_M = 3, CIRCLE_M = 1.2, SPEED_M = 1.4;
static const double eye[3] = {60, 1.7, 10};
static test_path character_path;
static double character_scale = 1;

/* Triangles on a chain of joints that all swing. */
static test_path save_character(void) {
    gltf_writer gltf = gltf_begin();
    uint8_t joints[3 * JOINT_COUNT][4] = {0};
    float positions[3 * JOINT_COUNT][3] = {0}, weights[3 * JOINT_COUNT][4] = {0};
    json_t *skin = json_array(), *channels = json_array();
    for (int joint = 0; joint < JOINT_COUNT; joint++) {
        char children[32] = "";
        if (joint + 1 < JOINT_COUNT)
            snprintf(children, sizeof children, ", 'children': [%d]", joint + 1);
        gltf_add(&gltf, "nodes", "{'translation': [0, 0.07, 0]%s}", children);
        for (int corner = 0; corner < 3; corner++) {
            joints[3 * joint + corner][0] = joint;
            weights[3 * joint + corner][0] = 1;
            positions[3 * joint + corner][corner] = 0.1f;
        }
        json_array_append_new(skin, json_integer(joint));
        json_array_append_new(channels, json_pack("{s:i, s:{s:i, s:s}}", "sampler", joint % 2,
                                                  "target", "node", joint, "path", "rotation"));
    }
    const int times = GLTF_FLOATS(&gltf, "SCALAR", 0, 0.5f, 1);
    const int forth = GLTF_FLOATS(&gltf, "VEC4", .1f, .2f, .2f, .954f, -.1f, -.2f, -.2f, .954f, .1f,
                                  .2f, .2f, .954f);
    const int back = GLTF_FLOATS(&gltf, "VEC4", -.1f, .2f, -.2f, .954f, .1f, -.2f, .2f, .954f, -.1f,
                                 .2f, -.2f, .954f);
    const int position =
        gltf_add_accessor(&gltf, "VEC3", GLTF_FLOAT, false, BRUME_BYTES(positions));
    const int joint =
        gltf_add_accessor(&gltf, "VEC4", GLTF_UNSIGNED_BYTE, false, BRUME_BYTES(joints));
    const int weight = gltf_add_accessor(&gltf, "VEC4", GLTF_FLOAT, false, BRUME_BYTES(weights));
    gltf_add(&gltf, "meshes",
             "{'primitives': [{'attributes': {'POSITION': %d, 'JOINTS_0': %d, 'WEIGHTS_0': %d}}]}",
             position, joint, weight);
    gltf_add(&gltf, "nodes", "{'mesh': 0, 'skin': 0}");
    json_object_set_new(gltf.root, "skins", json_pack("[{s:o}]", "joints", skin));
    json_object_set_new(gltf.root, "animations",
                        json_pack("[{s:o, s:[{s:i, s:i}, {s:i, s:i}]}]", "channels", channels,
                                  "samplers", "input", times, "output", forth, "input", times,
                                  "output", back));
    return gltf_save(&gltf, "character.glb");
}

/* Each walks round a circle of its own. */
static brume_transform place_of(int index, double seconds) {
    const double angle = index + seconds * SPEED_M / CIRCLE_M;
    const int column = index % COLUMNS, row = index / COLUMNS;
    return (brume_transform){.position = {SPACING_M * column + CIRCLE_M * cos(angle), 0,
                                          SPACING_M * row + CIRCLE_M * sin(angle)},
                             .rotation = {0, -angle / BRUME_RADIANS_PER_DEGREE, 0},
                             .scale = {character_scale, character_scale, character_scale}};
}

typedef struct host_report {
    char url[sizeof service_url];
    brume_host_info info;
    double busy_seconds;
} host_report;

/* For each time that it reads, it runs a frame and writes a report. */
static void run_host(int channel) {
    static brume_instance instances[CROWD];
    start_service((brume_service_desc){0});
    brume_model model;
    brume_camera camera;
    brume_host *host;
    MUST(brume_model_create(create_context(), SIZED(model_desc, .path = character_path.text),
                            &model));
    for (int index = 0; index < CROWD; index++) {
        char label[16];
        snprintf(label, sizeof label, "#%d", index);
        MUST(brume_instance_create(
            context,
            SIZED(instance_desc, .label = label, .model = model, .slim = true, .movable = true,
                  .transform = place_of(index, 0), .start_seconds = 0.37 * index),
            &instances[index]));
    }
    MUST(brume_camera_create(
        context, SIZED(camera_desc, .position = {eye[0], eye[1], eye[2]}, .target = {60, 0, 60}),
        &camera));
    MUST(brume_scene_set_camera(context, camera));
    MUST(brume_context_wait(context));
    MUST(brume_host_create(context,
                           SIZED(host_desc, .url = url_of("/v1/worlds/crowd").text, .token = TOKEN,
                                 .bits_per_second = BUDGET_BITS),
                           &host));
    host_report report = {.info.struct_size = sizeof report.info};
    memcpy(report.url, service_url, sizeof service_url);
    for (double seconds; read(channel, &seconds, sizeof seconds) == sizeof seconds;) {
        for (int index = 0; index < CROWD; index++) {
            const brume_transform place = place_of(index, seconds);
            MUST(brume_object_move(context, instances[index].id, &place));
        }
        MUST(brume_scene_set_time(context, seconds));
        const double start_seconds = brume_clock_seconds();
        MUST(brume_host_update(host, seconds));
        report.busy_seconds = brume_clock_seconds() - start_seconds;
        MUST(brume_host_describe(host, &report.info));
        assert_int_equal(write(channel, &report, sizeof report), sizeof report);
    }
    brume_host_destroy(host);
    brume_context_destroy(context);
    stop_service(NULL);
}

typedef struct character {
    brume_replica_info last;
    double updated_seconds;
    uint64_t pose_count;
    uint64_t near_frame_count, near_pose_count; /* while it was among the nearest */
} character;

typedef struct observation {
    int channel;
    brume_guest *guest;
    relay network;
    double seconds;
    character characters[CROWD];
    uint64_t wait_count, long_wait_count, sent_bytes[FPS * MEASURED_SECONDS];
    double longest_wait_seconds, fastest_m, host_seconds, guest_seconds;
} observation;

static host_report tick(observation *seen) {
    host_report report;
    seen->seconds += 1.0 / FPS;
    assert_int_equal(write(seen->channel, &seen->seconds, sizeof seen->seconds),
                     sizeof seen->seconds);
    assert_int_equal(read(seen->channel, &report, sizeof report), sizeof report);
    if (seen->guest) {
        relay_run(&seen->network, seen->seconds);
        const double start_seconds = brume_clock_seconds();
        MUST(brume_guest_update(seen->guest, seen->seconds, (brume_camera){0}));
        seen->guest_seconds += brume_clock_seconds() - start_seconds;
        seen->host_seconds += report.busy_seconds;
    }
    return report;
}

static void join(observation *seen) {
    host_report report;
    while (!(report = tick(seen)).info.is_announced)
        usleep(2000);
    memcpy(service_url, report.url, sizeof service_url);
    seen->network = relay_open(report.info.port);
    seen->network.loss = 0.2;
    seen->network.delay_seconds = 0.1;
    seen->network.jitter_seconds = 0.03;
    MUST(brume_guest_create(
        create_context(),
        SIZED(guest_desc, .url = url_of("/v1/worlds/crowd").text, .port = seen->network.port),
        &seen->guest));
    for (brume_guest_info info = {.struct_size = sizeof info}; !info.is_ready;) {
        tick(seen);
        MUST(brume_guest_describe(seen->guest, &info));
    }
    seen->host_seconds = seen->guest_seconds = 0;
}

static double distance_between(const double *a, const double *b) {
    return hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

static void note_wait(observation *seen, character *one) {
    const double wait_seconds = seen->seconds - one->updated_seconds;
    seen->wait_count++;
    seen->long_wait_count += wait_seconds >= 3;
    seen->longest_wait_seconds = fmax(seen->longest_wait_seconds, wait_seconds);
    one->updated_seconds = seen->seconds;
}

static double true_distance(int index, double seconds) {
    const brume_transform place = place_of(index, seconds);
    return distance_between(place.position, eye);
}

static int compare_distances(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double reach_of_nearest(double seconds) {
    double distances[CROWD];
    for (int index = 0; index < CROWD; index++)
        distances[index] = true_distance(index, seconds);
    qsort(distances, CROWD, sizeof *distances, compare_distances);
    return distances[NEAREST - 1];
}

static void observe(observation *seen) {
    const double near_m = reach_of_nearest(seen->seconds);
    brume_guest_info world = {.struct_size = sizeof world};
    MUST(brume_guest_describe(seen->guest, &world));
    for (uint32_t index = 0; index < world.replica_count; index++) {
        brume_replica_info info = {.struct_size = sizeof info};
        MUST(brume_guest_replica(seen->guest, index, &info));
        if (*info.label != '#')
            continue;
        const int number = (int)strtol(info.label + 1, NULL, 10);
        character *one = &seen->characters[number];
        assert_true(info.object);
        if (!one->last.object)
            *one = (character){.last = info, .updated_seconds = seen->seconds};
        if (info.root_count != one->last.root_count)
            note_wait(seen, one);
        one->pose_count += info.pose_count - one->last.pose_count;
        if (true_distance(number, seen->seconds) <= near_m) {
            one->near_frame_count++;
            one->near_pose_count += info.pose_count - one->last.pose_count;
        }
        seen->fastest_m =
            fmax(seen->fastest_m, FPS * distance_between(info.position, one->last.position));
        one->last = info;
    }
}

static void judge(observation *seen) {
    uint64_t busiest_bytes = 0;
    for (size_t frame = FPS; frame < BRUME_COUNT(seen->sent_bytes); frame++)
        busiest_bytes =
            BRUME_MAX(busiest_bytes, seen->sent_bytes[frame] - seen->sent_bytes[frame - FPS]);
    double nearest_hertz = INFINITY;
    for (character *one = seen->characters; one < seen->characters + CROWD; one++) {
        note_wait(seen, one);
        if (one->near_frame_count >= 3 * FPS)
            nearest_hertz = fmin(nearest_hertz, FPS * (double)one->near_pose_count /
                                                    (double)one->near_frame_count);
    }
    const double short_share = 1 - (double)seen->long_wait_count / (double)seen->wait_count;
    print_message(
        "busiest second %.0f bits; %.3f%% of waits under 3 s, the longest %.2f s; nearest %d at "
        "%.1f poses a second or more, the farthest at %.2f; fastest %.2f times its true speed; "
        "an update takes the host %.2f ms and the guest %.2f ms\n",
        8.0 * (double)busiest_bytes, 100 * short_share, seen->longest_wait_seconds, NEAREST,
        nearest_hertz, (double)seen->characters[CROWD - 1].pose_count / MEASURED_SECONDS,
        seen->fastest_m / SPEED_M, 1e3 * seen->host_seconds / (FPS * MEASURED_SECONDS),
        1e3 * seen->guest_seconds / (FPS * MEASURED_SECONDS));
    assert_true(seen->network.reordered_count > 100);
    assert_in_range(8 * busiest_bytes, BUDGET_BITS / 2, BUDGET_BITS);
    assert_true(short_share >= 0.99);
    assert_true(nearest_hertz >= 15);
    /* To show each snapshot as it came would give tens of times the speed. */
    assert_true(seen->fastest_m < 4 * SPEED_M);
}

static void twelve_hundred_characters_on_a_megabit(void **state) {
    (void)state;
    skip_if_sanitized();
    character_path = *character_path.text ? character_path : save_character();
    int channels[2], status;
    assert_int_equal(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, channels), 0);
    const pid_t child = fork();
    close(channels[child ? 1 : 0]);
    if (child == 0) {
        setenv("CMOCKA_TEST_ABORT", "1", true);
        run_host(channels[1]);
        _exit(0);
    }
    static observation seen;
    seen.channel = channels[0];
    join(&seen);
    for (size_t frame = 0; frame < BRUME_COUNT(seen.sent_bytes); frame++) {
        tick(&seen);
        observe(&seen);
        seen.sent_bytes[frame] = seen.network.host_bytes;
    }
    brume_guest_destroy(seen.guest);
    brume_context_destroy(context);
    relay_close(&seen.network);
    close(seen.channel);
    assert_true(waitpid(child, &status, 0) == child && status == 0);
    judge(&seen);
}

int main(int count, char **words) {
    if (count == 3) {
        snprintf(character_path.text, sizeof character_path.text, "%s", words[1]);
        character_scale = strtod(words[2], NULL);
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(twelve_hundred_characters_on_a_megabit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

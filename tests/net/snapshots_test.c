/* Records, pages and inertialization, with no network. */
#include "support/support.h"

#include "net/live/motion.h"
#include "net/live/roster.h"

#include <math.h>

enum {
    JOINT_COUNT = 3,
    VALUE_COUNT = 10
};

static brume_trs first_joints[JOINT_COUNT];
static double first_values[VALUE_COUNT];
static const brume_replica replica = {
    .head = {7, BRUME_REPLICA_MODEL, 0, JOINT_COUNT, VALUE_COUNT, VALUE_COUNT - 1, .size = 2},
    .label = "walker",
    .first = {first_joints, first_values},
};

static int set_first_state(void **state) {
    (void)state;
    for (int joint = 0; joint < JOINT_COUNT; joint++)
        first_joints[joint] = (brume_trs){{{6e6, joint, 0}}, .rotation.w = 1, .scale = {{1, 1, 1}}};
    return 0;
}

static brume_dvec3 random_vector(uint64_t *random, double reach) {
    brume_dvec3 vector;
    for (int axis = 0; axis < 3; axis++)
        vector.raw[axis] = reach * (2 * random_unit(random) - 1);
    return vector;
}

static brume_bits encode(brume_replica_state state, uint32_t precision, double period_seconds,
                         uint8_t buffer[BRUME_RECORD_MOST_BYTES]) {
    memset(buffer, 0, BRUME_RECORD_MOST_BYTES);
    brume_bits bits = {.bytes = buffer, .byte_count = BRUME_RECORD_MOST_BYTES};
    const brume_record record = {precision, period_seconds,
                                 .channel_count = brume_channel_count(&replica.head)};
    assert_int_equal(brume_record_encode(&replica, state, record, &bits), record.channel_count);
    return (brume_bits){.bytes = buffer, .byte_count = brume_bits_used_bytes(&bits)};
}

static void rounding_stays_within_the_step(void **state) {
    (void)state;
    uint64_t random = 1;
    for (int trial = 0; trial < 200; trial++) {
        const brume_replica_state sent = brume_state_copy(&replica.head, replica.first);
        const brume_replica_state got = brume_state_copy(&replica.head, replica.first);
        const double step_m = pow(10, -1 - 4 * random_unit(&random));
        sent.joints[0].translation = random_vector(&random, 1e4);
        sent.joints[2].rotation =
            brume_turn_apply(sent.joints[2].rotation, random_vector(&random, 3));
        sent.values[0] = random_unit(&random);
        sent.values[VALUE_COUNT - 1] = 1e9 + trial;
        uint8_t buffer[BRUME_RECORD_MOST_BYTES];
        brume_bits bits = encode(sent, brume_precision_for(&replica, 2, step_m), 1, buffer);
        assert_true(brume_record_decode(&replica, &bits, &(brume_record){0}, got));
        assert_near(brume_dvec3_length(brume_dvec3_subtract(got.joints[0].translation,
                                                            sent.joints[0].translation)),
                    0, step_m);
        assert_near(0.5 * brume_dvec3_length(
                              brume_turn_between(got.joints[2].rotation, sent.joints[2].rotation)),
                    0, step_m);
        assert_near(got.values[0], sent.values[0], 5e-4);
        assert_true(got.values[VALUE_COUNT - 1] == sent.values[VALUE_COUNT - 1]);
        brume_state_free(sent);
        brume_state_free(got);
    }
}

static void any_bytes_leave_the_state_finite(void **state) {
    (void)state;
    uint64_t random = 2;
    brume_motion motion = brume_motion_create(&replica);
    for (int trial = 1; trial < 50000; trial++) {
        uint8_t bytes[24];
        for (size_t index = 0; index < sizeof bytes; index++)
            bytes[index] = (uint8_t)(256 * pow(random_unit(&random), 3));
        brume_motion_receive(&motion,
                             (brume_bits){.bytes = bytes, .byte_count = trial % sizeof bytes},
                             trial, trial, true);
        brume_motion_advance(&motion, trial + 0.01);
        assert_true(
            isfinite(motion.shown.joints[0].translation.x + motion.shown.joints[1].rotation.w));
    }
    assert_true(motion.root_count > 10);
    brume_motion_free(&motion);
}

/* The quintic of Bollo's talk, in seconds. */
static double bollo(double x0, double v0, double duration, double t) {
    v0 = fmin(v0, 0);
    const double end = v0 < 0 ? fmin(duration, -5 * x0 / v0) : duration;
    const double a0 = fmax(0, (-8 * v0 * end - 20 * x0) / (end * end));
    const double a = -(a0 * end * end + 6 * v0 * end + 12 * x0) / (2 * pow(end, 5));
    const double b = (3 * a0 * end * end + 16 * v0 * end + 30 * x0) / (2 * pow(end, 4));
    const double c = -(3 * a0 * end * end + 12 * v0 * end + 20 * x0) / (2 * pow(end, 3));
    return t < end ? ((((a * t + b) * t + c) * t + a0 / 2) * t + v0) * t + x0 : 0;
}

static void an_offset_dies_away_with_no_overshoot(void **state) {
    (void)state;
    for (int speed = -40; speed <= 5; speed += 5) {
        const brume_inertia inertia =
            brume_inertia_start((brume_dvec3){{0, 2, 0}}, (brume_dvec3){{9, speed, 0}}, 100, 0.5);
        double last = 2;
        for (int step = 0; step < 60; step++) {
            const double offset = brume_inertia_offset(&inertia, 100 + step / 100.0).y;
            assert_near(offset, bollo(2, speed, 0.5, step / 100.0), 1e-9);
            assert_true(offset <= last + 1e-12 && offset >= -1e-12);
            last = offset;
        }
    }
}

static void deliver(brume_motion *motion, double sent_seconds, uint64_t sequence, double seconds) {
    const brume_replica_state sent = brume_state_copy(&replica.head, replica.first);
    sent.joints[0].translation.z = sent_seconds;
    sent.joints[1].rotation =
        brume_turn_apply(sent.joints[1].rotation, (brume_dvec3){{0, 2 * sent_seconds, 0}});
    uint8_t buffer[BRUME_RECORD_MOST_BYTES];
    brume_motion_receive(motion, encode(sent, 12, 0.25, buffer), sequence, seconds, true);
    brume_state_free(sent);
}

static void a_newer_snapshot_beats_an_older_one(void **state) {
    (void)state;
    brume_motion motion = brume_motion_create(&replica);
    deliver(&motion, 2, 20, 0);
    deliver(&motion, 1, 10, 0.1);
    brume_motion_advance(&motion, 5);
    assert_near(motion.shown.joints[0].translation.z, 2, 1e-4);
    assert_false(brume_motion_advance(&motion, 6));
    brume_motion_free(&motion);
}

/* Four a second, with every fifth lost. The joint goes round and round. */
static void sparse_snapshots_give_steady_motion(void **state) {
    (void)state;
    brume_motion motion = brume_motion_create(&replica);
    for (int frame = 1; frame < 600; frame++) {
        const double z = motion.shown.joints[0].translation.z;
        const brume_quaternion rotation = motion.shown.joints[1].rotation;
        if (frame % 15 == 0 && frame % 75 != 0)
            deliver(&motion, frame / 60.0, frame, frame / 60.0);
        brume_motion_advance(&motion, frame / 60.0);
        if (frame < 120)
            continue;
        assert_near(60 * (motion.shown.joints[0].translation.z - z), 1.1, 0.95);
        assert_near(60 * brume_turn_between(rotation, motion.shown.joints[1].rotation).y, 2.2, 1.9);
    }
    brume_motion_free(&motion);
}

static void a_page_is_whole_or_refused(void **state) {
    (void)state;
    const brume_writer page = brume_page_encode(&(const brume_replica *){&replica}, 1);
    brume_replicas read = {0};
    brume_error error;
    for (size_t size = 0; size < page.count; size++)
        assert_false(brume_page_decode((brume_bytes){page.items, size}, &read, &error));
    assert_succeeds(brume_page_decode(brume_writer_bytes(&page), &read, &error), error);
    assert_string_equal(read.items->label, "walker");
    assert_memory_equal(read.items->first.joints, first_joints, sizeof first_joints);
    assert_false(brume_page_decode(brume_writer_bytes(&page), &read, &error));
    brume_replicas_free(&read);
    free(page.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rounding_stays_within_the_step),
        cmocka_unit_test(any_bytes_leave_the_state_finite),
        cmocka_unit_test(an_offset_dies_away_with_no_overshoot),
        cmocka_unit_test(a_newer_snapshot_beats_an_older_one),
        cmocka_unit_test(sparse_snapshots_give_steady_motion),
        cmocka_unit_test(a_page_is_whole_or_refused),
    };
    return cmocka_run_group_tests(tests, set_first_state, NULL);
}

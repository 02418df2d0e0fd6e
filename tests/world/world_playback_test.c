/* Which frames show when, and how they move. */
#include "grids.h"
#include "support/vdb_writer.h"

#include <math.h>
#include <stdio.h>
#include <sys/stat.h>

static brume_grid add_counting_grid(int frame_count, double fps) {
    return add_grid_file(write_counting_file("counting.bvol", frame_count, 1, fps));
}

static int frame_shown(double seconds, uint32_t medium) {
    return counted_frame(&snapshot_at(seconds)->volumes[medium]);
}

static void the_right_frame_shows_at_the_right_time(void **state) {
    (void)state;
    const brume_grid grid = add_counting_grid(60, 25);
    add_volume((brume_volume_desc){.grid = grid});
    add_volume((brume_volume_desc){.grid = grid, .fps = 24});
    add_volume((brume_volume_desc){.grid = grid, .fps = 30, .start_seconds = 1, .loop = true});
    for (int frame = 0; frame < 60; frame++) {
        assert_int_equal(frame_shown(frame / 25.0, 0), frame);
        assert_int_equal(frame_shown(frame / 24.0, 1), frame);
        assert_int_equal(frame_shown(frame / 30.0, 2), (frame + 30) % 60);
    }
    assert_int_equal(frame_shown(-1, 0), 0);
    assert_int_equal(frame_shown(1e6, 0), 59);
    const brume_snapshot_volume *volumes = snapshot_now()->volumes;
    assert_int_equal(volumes[0].frame_serial, volumes[1].frame_serial);
    assert_int_not_equal(volumes[0].frame_serial, volumes[2].frame_serial);
    assert_near(brume_world_measure_all(world).duration_seconds, 3, 1e-12);
}

static void speed_hurries_reverses_or_freezes_it(void **state) {
    (void)state;
    const brume_grid grid = add_counting_grid(10, 10);
    add_volume((brume_volume_desc){.grid = grid, .speed = 2});
    add_volume((brume_volume_desc){.grid = grid, .speed = -1, .loop = true});
    add_volume((brume_volume_desc){.grid = grid, .literal = BRUME_FIELD_SPEED});
    assert_int_equal(snapshot_at(0.33)->volume_count, 3);
    assert_int_equal(frame_shown(0.3, 0), 6);
    assert_int_equal(frame_shown(0.3, 1), 7);
    assert_int_equal(frame_shown(0.3, 2), 0);
    assert_near(brume_world_measure_all(world).duration_seconds, 1, 1e-12);
}

static void slow_motion_blends_two_frames_unless_told_not_to(void **state) {
    (void)state;
    brume_volume_desc desc = {
        .grid = add_counting_grid(4, 1), .density = 8, .speed = 0.25, .loop = true};
    const brume_volume volume = add_volume(desc);
    assert_int_equal(snapshot_at(4)->volume_count, 1);
    const brume_snapshot_volume *media = snapshot_at(13)->volumes;
    assert_true(counted_frame(&media[0]) == 3 && media[0].extinction_per_m == 6);
    assert_true(counted_frame(&media[1]) == 0 && media[1].extinction_per_m == 2);
    assert_true(media[0].advection_seconds == 0);
    desc.blend = BRUME_FRAME_BLEND_OFF;
    MUST(brume_world_update_volume(world, volume, &desc, &error));
    assert_int_equal(snapshot_now()->volume_count, 1);
}

/* One voxel that goes from x = 4 to x = 12 between two frames, in a wind that says so. */
static struct { float values[16], velocities[16][3]; } dot;

static void fill_dot(void *user, uint32_t frame) {
    (void)user;
    for (uint32_t x = 0; x < 16; x++) {
        dot.values[x] = x == 4 + 8 * frame;
        dot.velocities[x][0] = 8 * 24;
    }
}

static brume_grid add_flying_dot(void) {
    return add_grid((brume_grid_desc){.counts = {16, 1, 1},
                                      .values = dot.values,
                                      .velocities = dot.velocities[0],
                                      .frame_count = 2,
                                      .fill_frame = fill_dot});
}

static double depth_across(double x) {
    return -log(transmittance_between(POINT(x, -5, 0), POINT(x, 5, 0)));
}

static void velocities_carry_both_frames_to_the_same_place(void **state) {
    (void)state;
    brume_volume_desc desc = {.grid = add_flying_dot(), .density = 1, .speed = 0.5};
    const brume_volume volume = add_volume(desc);
    const brume_snapshot_volume *media = snapshot_at(0.5 / 24)->volumes;
    assert_near(media[0].advection_seconds, 0.25 / 24, 1e-6);
    assert_near(media[1].advection_seconds, -0.75 / 24, 1e-6);
    assert_true(depth_across(6) > 0.25 && depth_across(4) < 0.1 && depth_across(12) < 0.1);
    desc.literal = BRUME_FIELD_VELOCITY_SCALE;
    MUST(brume_world_update_volume(world, volume, &desc, &error));
    assert_near(depth_across(4), 0.75, 0.05);
    assert_near(depth_across(12), 0.25, 0.02);
}

static void the_shutter_follows_speed_and_scale(void **state) {
    (void)state;
    add_volume((brume_volume_desc){
        .grid = add_flying_dot(), .speed = 2, .shutter_seconds = 0.01, .velocity_scale = 3});
    add_volume((brume_volume_desc){.grid = add_counting_grid(2, 24), .shutter_seconds = 0.01});
    assert_near(snapshot_now()->volumes[0].blur_seconds, 0.06, 1e-6);
    assert_near(snapshot_now()->volumes[1].blur_seconds, 0, 0);
}

static double value_at(const brume_brick_grid *grid, brume_dvec3 point, uint32_t component) {
    brume_affine voxel_from_volume;
    assert_true(brume_affine_invert(&grid->volume_from_voxel, &voxel_from_volume));
    return brume_brick_grid_sample(grid, brume_affine_point(&voxel_from_volume, point), component);
}

/* Between the two frames of a blend, each carried `factor` times as far as the snapshot says. */
static double mismatch(const brume_snapshot_volume media[2], double factor) {
    uint64_t random = 1;
    double sum = 0;
    for (int index = 0; index < 20000; index++) {
        brume_dvec3 point;
        double values[2];
        for (int axis = 0; axis < 3; axis++)
            point.raw[axis] = media->frame->bounds.min.raw[axis] +
                              random_unit(&random) * brume_box_size(media->frame->bounds).raw[axis];
        for (int which = 0; which < 2; which++) {
            const brume_brick_grid *channels = media[which].frame->channels;
            brume_dvec3 source = point;
            for (uint32_t axis = 0; axis < 3; axis++)
                source.raw[axis] -= factor * media[which].advection_seconds *
                                    value_at(&channels[BRUME_CHANNEL_VELOCITY], point, axis);
            values[which] = value_at(&channels[BRUME_CHANNEL_DENSITY], source, 0);
        }
        sum += fabs(values[0] - values[1]);
    }
    return sum;
}

static void blender_s_velocities_get_the_scale_that_fits(void **state) {
    (void)state;
    add_volume((brume_volume_desc){.grid = add_grid_file(shared_path("data/vdb/mantaflow")),
                                   .fire = BRUME_FIRE_NONE,
                                   .speed = 0.5});
    const brume_snapshot_volume *media = snapshot_at(25.0 / 24)->volumes;
    assert_true(mismatch(media, 1) < fmin(mismatch(media, 0.5), mismatch(media, 1.5)));
}

static void travel_is_since_the_last_snapshot(void **state) {
    (void)state;
    const brume_volume volume =
        add_volume((brume_volume_desc){.grid = add_flying_dot(), .fit.units_m = 0.5});
    assert_near(snapshot_now()->volumes->travel_m, 0, 0);
    assert_near(snapshot_at(0.5 / 24)->volumes->travel_m, 0, 0);
    assert_near(snapshot_at(1.0 / 24)->volumes->travel_m, 4, 0.4);
    assert_near(snapshot_now()->volumes->travel_m, 0, 0);
    MUST(brume_world_move(world, volume.id, &(brume_transform){.position = {3, 4, 0}}, &error));
    depth_across(0);
    assert_near(snapshot_now()->volumes->travel_m, 5, 1e-6);
}

static double blob(brume_dvec3 point) {
    return fmax(1 - brume_dvec3_dot(point, point) / 9, 0);
}

static test_path frame_path(const char *folder, int number) {
    char name[64];
    mkdir(scratch_path(folder).text, 0777);
    snprintf(name, sizeof name, "%s/f%d.vdb", folder, number);
    return scratch_path(name);
}

static double drift_m;

static double drifting_blob(brume_dvec3 point) {
    return blob(POINT(point.x - drift_m, point.y - 2 * drift_m, point.z + 2 * drift_m));
}

static double steady_wind(brume_dvec3 point) {
    (void)point;
    return 12;
}

static double measured_velocity_scale(const char *folder, double step_m) {
    for (int frame = 0; frame < 3; frame++) {
        drift_m = frame * step_m;
        VDB_WRITE(
            frame_path(folder, frame).text,
            {"density", .first = {-8, -8, -8}, .last = {8, 8, 8}, .field = drifting_blob},
            {"vel", VDB_VECTOR, .first = {-8, -8, -8}, .last = {8, 8, 8}, .field = steady_wind});
    }
    add_volume(
        (brume_volume_desc){.grid = add_grid_file(scratch_path(folder)), .shutter_seconds = 1});
    return snapshot_now()->volumes[snapshot_now()->volume_count - 1].blur_seconds;
}

static void the_unit_of_velocity_is_measured_from_the_motion(void **state) {
    (void)state;
    assert_near(measured_velocity_scale("metres", 0.5), 1, 0);
    assert_near(measured_velocity_scale("doubled", 1), 2, 0.25);
    assert_near(measured_velocity_scale("frozen", 0), 1, 0);
}

static double wind_in_blob(brume_dvec3 point) {
    return drifting_blob(point) > 0 ? 2 : 0;
}

static void smoke_keeps_its_edges_where_the_file_has_no_velocity(void **state) {
    (void)state;
    for (int frame = 0; frame < 2; frame++) {
        drift_m = 2 * frame;
        VDB_WRITE(
            frame_path("clipped", frame).text,
            {"density", .first = {-8, -8, -8}, .last = {8, 8, 8}, .field = drifting_blob},
            {"vel", VDB_VECTOR, .first = {-8, -8, -8}, .last = {8, 8, 8}, .field = wind_in_blob});
    }
    add_volume((brume_volume_desc){.grid = add_grid_file(scratch_path("clipped")),
                                   .density = 1,
                                   .fps = 1,
                                   .speed = 0.5,
                                   .velocity_scale = 1});
    for (int y = -3; y <= 3; y++) {
        snapshot_at(0);
        const double at_rest = transmittance_between(POINT(0, y, -9), POINT(0, y, 9));
        snapshot_at(1);
        assert_near(log(transmittance_between(POINT(1, y + 2, -9), POINT(1, y + 2, 9))),
                    log(at_rest), 0.15);
    }
}

static void empty_frames_and_missing_grids_show_nothing(void **state) {
    (void)state;
    const vdb_grid smoke = {"density", .constant = 1}, flame = {"flame", .constant = 1};
    VDB_WRITE(frame_path("gaps", 1).text, {.name = "density"});
    VDB_WRITE(frame_path("gaps", 2).text, smoke, flame);
    VDB_WRITE(frame_path("gaps", 3).text, flame);
    VDB_WRITE(frame_path("gaps", 4).text, smoke);
    VDB_WRITE(frame_path("gaps", 6).text, {.name = "density"});
    add_volume((brume_volume_desc){
        .grid = add_grid_file(scratch_path("gaps")), .fps = 1, .blend = BRUME_FRAME_BLEND_ON});
    const uint32_t media[] = {0, 2, 1, 1, 1, 0}, lamps[] = {0, 4, 4, 0, 0, 0};
    for (int frame = 0; frame < 6; frame++) {
        assert_int_equal(snapshot_at(frame)->volume_count, media[frame]);
        assert_int_equal(snapshot_now()->light_count, 1 + lamps[frame]);
    }
    assert_true(brume_box_is_empty(snapshot_now()->bounds));
    const uint64_t held = snapshot_at(3)->volumes->frame_serial;
    assert_int_equal(snapshot_at(3.5)->volume_count, 1);
    assert_int_equal(snapshot_at(4)->volumes->frame_serial, held);
}

static void a_blob_holds_still_while_its_bounds_and_origin_change(void **state) {
    (void)state;
    for (int frame = 0; frame < 3; frame++)
        VDB_WRITE(frame_path("still", frame).text,
                  {"density", .first = {-4 - 5 * frame, -4, -4}, .last = {4, 4 + 9 * frame, 4},
                   .field = blob,
                   .volume_from_voxel = brume_affine_translation(POINT(5 * frame, 0, 0))});
    add_volume((brume_volume_desc){.grid = add_grid_file(scratch_path("still")),
                                   .density = 1,
                                   .fps = 1,
                                   .speed = 0.5,
                                   .fit.stand = true});
    const double depth = -log(transmittance_between(POINT(1.5, -9, 0), POINT(1.5, 9, 0)));
    assert_true(depth > 2);
    for (int half = 1; half < 5; half++) {
        snapshot_at(half);
        assert_near(-log(transmittance_between(POINT(1.5, -9, 0), POINT(1.5, 9, 0))), depth, 0.08);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(the_right_frame_shows_at_the_right_time),
        WORLD_TEST(speed_hurries_reverses_or_freezes_it),
        WORLD_TEST(slow_motion_blends_two_frames_unless_told_not_to),
        WORLD_TEST(velocities_carry_both_frames_to_the_same_place),
        WORLD_TEST(the_shutter_follows_speed_and_scale),
        WORLD_TEST(blender_s_velocities_get_the_scale_that_fits),
        WORLD_TEST(travel_is_since_the_last_snapshot),
        WORLD_TEST(the_unit_of_velocity_is_measured_from_the_motion),
        WORLD_TEST(smoke_keeps_its_edges_where_the_file_has_no_velocity),
        WORLD_TEST(empty_frames_and_missing_grids_show_nothing),
        WORLD_TEST(a_blob_holds_still_while_its_bounds_and_origin_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

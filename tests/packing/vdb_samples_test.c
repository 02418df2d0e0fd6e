/* The public VDB files. */
#include "packing/fixture.h"

#include <math.h>

enum {
    SIDE = 48
};

static void every_sample_packs_and_loads(void **state) {
    (void)state;
    const struct {
        const char *name;
        uint32_t frame_count;
        double max_value;
    } samples[] = {
        {"data/vdb/densityAndHeat.vdb", 1, 1},
        {"data/vdb/smoke.vdb", 1, 5.71},
        {"data/vdb/sphere_levelset.vdb", 1, 1},
        {"data/vdb/three_density_grids.vdb", 1, 10},
        {"data/vdb/wdas_cloud_sixteenth.vdb", 1, 1},
        {"data/vdb/embergen_fire", 16, 1},
        {"data/vdb/mantaflow", 24, 1},
    };
    for (size_t i = 0; i < BRUME_COUNT(samples); i++) {
        const brume_bvol *volume = pack(shared_path(samples[i].name), NULL);
        const brume_bvol_description *description = &volume->description;
        assert_int_equal(description->frame_count, samples[i].frame_count);
        assert_near(description->channels[description->smoke_channel].statistics.max_value,
                    samples[i].max_value, 0.1);
        for (uint32_t mip = 0; mip < description->mip_count; mip++)
            assert_false(
                brume_box_is_empty(load(volume, description->frame_count - 1, mip)->bounds));
    }
    assert_refused(shared_path("data/vdb/points.vdb"), NULL, "\"points\" (points)");
}

/* Seen along z, at an extinction that makes a typical line's optical depth 3. */
static void draw_opacity(const brume_bvol *volume, double opacities[SIDE][SIDE]) {
    const brume_volume_frame *frame = load(volume, 0, 0);
    const brume_dvec3 size = brume_box_size(frame->bounds), min = frame->bounds.min;
    const double extinction = 3 / volume->description.channels->statistics.typical_optical_depth;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const brume_dvec3 point = {
                {min.x + size.x * (x + 0.5) / SIDE, min.y + size.y * (y + 0.5) / SIDE, 0}};
            opacities[y][x] = 1 - exp(-extinction * smoke_depth(frame, point, 2));
        }
    }
}

static void check_size_and_error(test_path path) {
    static double four_bits[SIDE][SIDE], eight_bits[SIDE][SIDE];
    const brume_writer source = load_bytes(path.text);
    free(source.items);
    draw_opacity(pack(path, NULL), four_bits);
    const size_t size = latest.result.count;
    assert_in_range(size, 1, source.count / 2);
    draw_opacity(pack(path, "{\"bits\": 8}"), eight_bits);
    double difference = 0, total = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        difference += fabs(four_bits[i / SIDE][i % SIDE] - eight_bits[i / SIDE][i % SIDE]);
        total += eight_bits[i / SIDE][i % SIDE];
    }
    print_message("%zu of %zu bytes, error %.4f\n", size, source.count, difference / total);
    assert_near(difference / total, 0, 0.02);
}

static void four_bits_take_half_the_size_and_look_like_eight(void **state) {
    (void)state;
    check_size_and_error(shared_path("data/vdb/smoke.vdb"));
    check_size_and_error(shared_path("data/vdb/wdas_cloud_sixteenth.vdb"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sample_packs_and_loads),
        cmocka_unit_test(four_bits_take_half_the_size_and_look_like_eight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

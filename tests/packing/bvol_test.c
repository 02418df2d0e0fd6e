/* The packed volume's bytes, and what loading them gives. */
#include "support/support.h"

#include "format/brick.h"
#include "format/brick_builder.h"
#include "format/bvol_layout.h"
#include "format/bvol_writer.h"
#include "format/volume_dense.h"

#include <sodium.h>
#include <string.h>

/* Written by the first release from frozen_field. Every later one must read it. */
static const char frozen_base64[] =
    "iUJWTA0KGgoBAAAAR1JJRAEAAADBAQAAAAAAAAAAAAAAAPA/AAAAAAAAAAAAAAAAAAAAAAAAAAAAACDAAAAAAAAAAAAA"
    "AAAAAADwPwAAAAAAAAAAAAAAAAAAEMAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA8D8AAAAAAAAAAAcAAAACAAAAAQAAAAIA"
    "AAADAAAAAAAAABsAAAAGAAAAAwAAAAQAAAABAAAADgAAAAAAAAAAALg6EAAAAAAAAAAotS/9IA49AAAIAQEAHE4ICQAA"
    "AAAAAAAotS/9IAABAAAsAAAAAAAAACi1L/0gOB0BAOgAp4Y46pxOpy3fkUP1pwBzdHV1dnd3dHR1dnZ3eAEAhE4IPQAA"
    "AAAAAAAotS/9YMAAnQEAmAAQAPAA8AABEBABAQDwDwAPEAAMAMEPVXaNIFzAgg3oBxQRcEFXXKZB2oDYgNiayQkBfwAA"
    "AAAAAAAotS/9YMAArQMAVAMATBXFADQ0EBDNzENDAQHMNAA0BQwEAMcBAPv8ANzc8PDNzQ8PH/EBH9wAAfAB3QABDA8M"
    "ACWgYBofEIOyOQZMlEK2VmiAfVG/VD3oxlAEG7EBJ9htQ3Y3iZDbZ2bd/JQFuemMOXRsJJ4yjoM4ntsyhjMDU02PxPGS"
    "CVdHUklEAQAAAGYBAAAAAAAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAHsAAAAAAAAAAAAAAAAAAAABAAAAA"
    "AAAAAAAAAAAAAAAewAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAQAAAAAAAAB7ABAAAAAIAAAACAAAAAAAAAAMAAAADAAAA"
    "DgAAAAUAAAAGAAAABAAAAAEAAAAQAAAAAAAAAAAALjoQAAAAAAAAACi1L/0gED0AAAgBAQB0TggJAAAAAAAAACi1L/0g"
    "AAEAACoAAAAAAAAAKLUv/SBADQEAqACB+nNzD4cAAHR1d3d1dnh4dXZ4eAQAIAgIsguIxl0BGgAAAAAAAAAotS/9YAAB"
    "hQAAGADwAAMA4WBS8EGKFKiODUkAAAAAAAAAKLUv/WAAAf0BANAAhkQAREOtAJvMAMwyEc3eAN7/APD/8ADgABCgUN49"
    "8IJcuAEow8fY+B1AeWdywUwsyDiSwO1giAd879zsBW/Ap25INy18R1JJRAEAAAA3AQAAAAAAAAAAAAAAABBAAAAAAAAA"
    "AAAAAAAAAAAAAAAAAAAAAC3AAAAAAAAAAAAAAAAAAAAQQAAAAAAAAAAAAAAAAAAALcAAAAAAAAAAAAAAAAAAAAAAAAAA"
    "AAAAEEAAAAAAAAAtwAMAAAACAAAAAgAAAAEAAAADAAAAAwAAAAkAAAAFAAAABQAAAAQAAAABAAAADAAAAAAAAAAAAJw5"
    "EAAAAAAAAAAotS/9IAw9AAAIAQEAGE4ICQAAAAAAAAAotS/9IAABAAAaAAAAAAAAACi1L/0gMI0AADgAigCKdXh2AwCg"
    "DF0x1O4KEgAAAAAAAAAotS/9YIAARQAACAABAHyoTggyAAAAAAAAACi1L/1ggABFAQCIADBbAEQVAAUA4LgAzOsADAAJ"
    "oJCqPpBD86I5lI1QNN8Euek+dzMBAtg0UoLT7vlHUklEAQAAACYBAAAAAAAAAAAAAAAA8D8AAAAAAAAAAAAAAAAAAAAA"
    "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAPA/AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAADwPwAAAAAA"
    "AAAAAQAAAAEAAAABAAAAAAAAAAAAAAAAAAAAAwAAAAIAAAACAAAACAAAAAMAAAABAAAAAAAAAAAAWDoKAAAAAAAAACi1"
    "L/0gAQkAAAEJAAAAAAAAACi1L/0gAAEAABUAAAAAAAAAKLUv/SAMYQAAAAAAAAD4AAAAeHgAEQAAAAAAAAAotS/9IMBF"
    "AAAIAAEAPCgnBC0AAAAAAAAAKLUv/SDAJQEAiPZGQQBHvADAAAq5vwC4REAABwBxBV9wgK06BAnEFXzBoQBGm5JM+1cP"
    "RudGUkFNAQAAAPABAAAAAAAAAAAAAAAAGMAAAAAAAADwvwAAAAAAAAAAAAAAAAAAM0AAAAAAAAAAQAAAAAAAAAhADAAA"
    "AAMAAAADAAAAlryDQnkxJTuWM7Q7TTQAPHE0sDtqNM06OzSXOQA0eziMM2I3RzP5NlczSzdpMrc2fS7vNOMu8zUVM/Y2"
    "RTTZN7Q0RDgaNZg4ezXiOME16jjlNbg46zV5OOQ1bjhnNSg4UDAwNtEqlzI8L2I0jDAhNX0xKzZfMnQ39TIcOHwzbjgC"
    "NME4RjQUOVQ0Jzm+Mwk5jzC0OOEtPzSVMm81+DM+Np40WzdANWQ4wDXpOC02SDmCNo85ujbJOcs28zlPNuM5HjKCOaww"
    "+DUeOMc1yDiXNkE5MDe0Obg3JzogOJo6YzgFO384XjszOJo73jaOO3Y1GzSbN8EsuzMeMjw1hjMpNio0yTaENFs33zTu"
    "Nzo1QDiUNYk47zXSOAc2oziZNUA4hjBrNhYrSjJWLz80pzAwNR8xuTWOMTM2/DGtNmsyKDfaMqI3STMPODQz4DdkMqU3"
    "+C37NfssGzRTMm81rDNONm00czfyNEo4WzWrOME1BzkmNmM5ija8OaQ2qTkvNnM5rzHpOOIqbzF3L9YztDCxNE8xKTXn"
    "Ma41YzIkNtoylzZRMwo3xDN5N6YzlTflMlY37i69NeytN/+FAt3iRlJBTQEAAABAAAAAAAAAAAAAAAAAAPA/AAAAAAAA"
    "8D8AAAAAAADwPwAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAACgU2gSQ0hgb0hFQUQBAAAAwAEA"
    "AAAAAAADAAAAAwAAAAAAAAAAAD5AAAAAAAAAGMAAAAAAAADwvwAAAAAAAAAAAAAAAAAAM0AAAAAAAAAAQAAAAAAAAAhA"
    "AAAAAAIAAAC4AAAAAAAAAAQAAAAAAAAAAADwPwAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA8D8A"
    "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAPA/AAAAAAAAAAAAAAAAAAA4Qt3mC0LyVwtCc29vdAAA"
    "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAALgAAAAEAAAACAAA"
    "AAAAAAAAAPA/AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAADwPwAAAAAAAAAAAAAAAAAAAAAAAAAA"
    "AAAAAAAAAAAAAAAAAAAAAAAA8D8AAAAAAAAAAAAA2MEAANhBuUHUQTEwVEB2AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
    "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAADdmg49ZKXsNJTkRYAQAAAJAAAAAAAAAAAAAAAAAA"
    "AADwBQAAAAAAAAAAAAAAAAAAAAABAAAAAAAMAAAAAAAAAPgDAAAAAAAAAQABAAAAAADlAQAAAAAAAIQEAAAAAAAAAgAB"
    "AAAAAABjAwAAAAAAAGQDAAAAAAAAAAAFAAAAAACyBAAAAAAAAJQBAAAAAAAAAAAAAAIAAAD4BwAAAAAAAAAAAAAAAAAA"
    "jByBlI/p30JUQUlMAQAAAAgAAAAAAAAAUAgAAAAAAADuAg3zyWfgrw==";

typedef float field_function(brume_ivec3 voxel, int component);

static float frozen_field(brume_ivec3 voxel, int component) {
    return (float)((20 + voxel.x + 2 * voxel.y * voxel.y + 3 * voxel.z) *
                   (component == 2 ? -1 : 1));
}

static brume_voxel_channel make_voxels(brume_voxel_box box, int component_count,
                                       field_function *field) {
    brume_voxel_channel voxels = {.volume_from_voxel = brume_affine_identity()};
    for (int component = 0; component < component_count; component++) {
        brume_error error;
        assert_succeeds(brume_voxel_grid_create(box, &voxels.components[component], &error), error);
        BRUME_FOR_EACH_INDEX(voxel, box) {
            *brume_voxel_grid_edit(&voxels.components[component], voxel) = field(voxel, component);
        }
    }
    return voxels;
}

static bool append(void *user, brume_bytes bytes, brume_error *error) {
    (void)error;
    brume_write_bytes(user, bytes.data, bytes.size);
    return true;
}

/* Three frames: the channels, which show for two, and then nothing. */
static brume_writer write_file(const brume_voxel_channel channels[BRUME_CHANNEL_COUNT],
                               uint32_t bits) {
    brume_writer file = {0};
    brume_bvol_writer *writer = brume_bvol_writer_create(&(brume_bvol_writer_desc){
        .frames_per_second = 30,
        .channels = {[BRUME_CHANNEL_DENSITY] = {bits, "soot"}, [BRUME_CHANNEL_VELOCITY] = {8, "v"}},
        .write = append,
        .user = &file});
    brume_error error;
    assert_succeeds(brume_bvol_writer_add(writer, channels, 2, &error) &&
                        brume_bvol_writer_add(writer, (brume_voxel_channel[BRUME_CHANNEL_COUNT]){0},
                                              1, &error) &&
                        brume_bvol_writer_finish(writer, &error),
                    error);
    brume_bvol_writer_destroy(writer);
    return file;
}

static const brume_voxel_box frozen_box = {{{-5, 0, 1}}, {{18, 1, 2}}};

static brume_writer frozen_file(void) {
    brume_writer file = {0};
    brume_array_reserve(&file, sizeof frozen_base64);
    assert_int_equal(sodium_base642bin(file.items, file.capacity, frozen_base64,
                                       strlen(frozen_base64), NULL, &file.count, NULL,
                                       sodium_base64_VARIANT_ORIGINAL),
                     0);
    return file;
}

static brume_volume_frame load(brume_writer file, uint32_t frame_index, uint32_t mip) {
    brume_bvol volume;
    brume_volume_frame frame = {0};
    brume_error error;
    assert_succeeds(
        brume_bvol_open(brume_writer_bytes(&file), &volume, &error) &&
            brume_bvol_load(&volume, frame_index, mip, BRUME_CHANNELS_ALL, &frame, &error),
        error);
    return frame;
}

static float sample_at(const brume_brick_grid *grid, brume_dvec3 point, uint32_t component) {
    brume_affine voxel_from_volume;
    assert_true(brume_affine_invert(&grid->volume_from_voxel, &voxel_from_volume));
    return brume_brick_grid_sample(grid, brume_affine_point(&voxel_from_volume, point), component);
}

/* Loads the first frames and mips, and checks that a shader could index whatever loads. */
static bool loads_whole(brume_bytes bytes, brume_error *error) {
    brume_bvol volume;
    if (!brume_bvol_open(bytes, &volume, error))
        return false;
    for (uint32_t index = 0; index < BRUME_MIN(volume.description.frame_count, 3); index++) {
        for (uint32_t mip = 0; mip < volume.description.mip_count; mip++) {
            brume_volume_frame frame;
            if (!brume_bvol_load(&volume, index, mip, BRUME_CHANNELS_ALL, &frame, error))
                return false;
            const brume_brick_grid *grid = frame.channels;
            for (size_t cell = 0; cell < brume_brick_grid_cell_count(grid); cell++)
                assert_true(grid->indices[cell] < grid->brick_count ||
                            grid->indices[cell] == BRUME_NONE);
            assert_true(isfinite(grid->max_value));
            brume_volume_frame_free(&frame);
        }
    }
    return true;
}

static void the_frozen_file_still_means_the_same(void **state) {
    (void)state;
    const brume_writer file = frozen_file();
    brume_bvol volume;
    brume_error error;
    assert_succeeds(brume_bvol_open(brume_writer_bytes(&file), &volume, &error), error);
    const brume_bvol_description *description = &volume.description;
    assert_true(description->frame_count == 3 && description->mip_count == 3);
    assert_near(description->frames_per_second, 30, 0);
    assert_memory_equal(&description->bounds, (&(brume_box){{{-6, -1, 0}}, {{19, 2, 3}}}),
                        sizeof(brume_box));
    assert_string_equal(description->channels->grid_name, "soot");

    brume_volume_frame frame = load(file, 1, 0);
    BRUME_FOR_EACH_INDEX(voxel, frozen_box) {
        assert_near(sample_at(frame.channels, (brume_dvec3){{voxel.x, voxel.y, voxel.z}}, 0),
                    frozen_field(voxel, 0), 46.0 / 15 / 2 + 0.02);
    }
    const brume_brick_grid *velocity = &frame.channels[BRUME_CHANNEL_VELOCITY];
    assert_near(sample_at(velocity, (brume_dvec3){{1, 1, 1}}, 2), -26, 0.06);
    assert_int_equal(
        brume_bvol_memory_bytes(&volume, 1, 0, BRUME_CHANNEL_BIT(BRUME_CHANNEL_VELOCITY)),
        brume_brick_grid_memory_bytes(velocity));
    brume_volume_frame_free(&frame);
    frame = load(file, 2, 1);
    assert_true(brume_box_is_empty(frame.bounds));
    free(file.items);
}

/* Patches of noise, of one value and of nothing, so that every kind of cell occurs. */
static float patchwork(brume_ivec3 voxel, int component) {
    uint64_t random =
        (uint64_t)voxel.x * 7919 + (uint64_t)voxel.y * 104729 + (uint64_t)voxel.z * 1299709;
    const int patch = (voxel.x + 100) / 11 % 4;
    return patch == 0 ? 0 : patch == 2 ? (float)random_unit(&random) - (float)component / 3 : 0.5F;
}

static void check_same_bricks(const brume_brick_grid *loaded, const brume_voxel_channel *voxels) {
    brume_bounded_grid built;
    brume_error error;
    assert_true(
        brume_brick_grid_build(voxels, loaded->component_count, loaded->bits, &built, &error));
    assert_int_equal(loaded->brick_count, built.grid.brick_count);
    assert_memory_equal(loaded->indices, built.grid.indices,
                        4 * brume_brick_grid_cell_count(loaded));
    assert_memory_equal(loaded->bricks, built.grid.bricks,
                        4 * brume_brick_grid_brick_words(loaded) * loaded->brick_count);
    brume_brick_grid_free(&built.grid);
    const brume_uvec3 counts = loaded->cell_counts;
    for (uint32_t i = 0; i < counts.x * counts.y * counts.z; i++) {
        const brume_uvec3 cell = brume_cell_at(counts, i);
        const uint32_t group =
            cell.x / 4 + (counts.x + 3) / 4 * (cell.y / 4 + (counts.y + 3) / 4 * (cell.z / 2));
        const uint32_t bit = cell.x % 4 + 4 * (cell.y % 4) + 16 * (cell.z % 2);
        assert_int_equal(loaded->occupancy[group] >> bit & 1, loaded->indices[i] != BRUME_NONE);
    }
}

static void storing_bricks_loses_nothing(void **state) {
    (void)state;
    const brume_voxel_box box = {{{-40, -9, -3}}, {{40, 12, 9}}};
    brume_voxel_channel channels[BRUME_CHANNEL_COUNT] = {
        make_voxels(box, 1, patchwork), [BRUME_CHANNEL_VELOCITY] = make_voxels(box, 3, patchwork)};
    for (uint32_t bits = 2; bits <= 8; bits *= 2) {
        const brume_writer file = write_file(channels, bits), again = write_file(channels, bits);
        assert_int_equal(again.count, file.count);
        assert_memory_equal(again.items, file.items, file.count);
        brume_volume_frame frame = load(file, 0, 0);
        check_same_bricks(&frame.channels[BRUME_CHANNEL_DENSITY], &channels[BRUME_CHANNEL_DENSITY]);
        check_same_bricks(&frame.channels[BRUME_CHANNEL_VELOCITY],
                          &channels[BRUME_CHANNEL_VELOCITY]);
        brume_volume_frame_free(&frame);
        free(file.items);
        free(again.items);
    }
    for (int channel = 0; channel < BRUME_CHANNEL_COUNT; channel++)
        brume_voxel_channel_free(&channels[channel]);
}

static float ramp(brume_ivec3 voxel, int component) {
    (void)component;
    return (float)(200 + voxel.x + 2 * voxel.y - voxel.z);
}

static void mips_halve_the_resolution_without_moving(void **state) {
    (void)state;
    brume_voxel_channel channels[BRUME_CHANNEL_COUNT] = {
        make_voxels((brume_voxel_box){{{-33, -29, -30}}, {{30, 31, 34}}}, 1, ramp)};
    const brume_writer file = write_file(channels, 8);
    for (uint32_t mip = 0; mip < 4; mip++) {
        brume_volume_frame frame = load(file, 0, mip);
        assert_near(frame.channels->volume_from_voxel.rows[1][1], 1 << mip, 0);
        assert_near(sample_at(frame.channels, (brume_dvec3){{-3, 5, 2}}, 0), 205, mip ? 0.6 : 0.2);
        brume_volume_frame_free(&frame);
    }
    brume_voxel_channel_free(channels);
    free(file.items);
}

/* From the centre of a ball every ray crosses one radius. From its surface half of them miss, and
 * the others cross a chord whose length is uniform up to the diameter. */
static void the_occlusion_of_a_uniform_ball(void **state) {
    (void)state;
    enum {
        SIDE = 61
    };
    float *values = brume_allocate((size_t)SIDE * SIDE * SIDE, sizeof *values);
    const brume_voxel_box box = {{{-30, -30, -30}}, {{30, 30, 30}}};
    float *next = values;
    BRUME_FOR_EACH_INDEX(voxel, box) {
        *next++ = voxel.x * voxel.x + voxel.y * voxel.y + voxel.z * voxel.z < 30 * 30 ? 2 : 0;
    }
    const brume_dense_grid grids[BRUME_CHANNEL_COUNT] = {
        {values,
         {{SIDE, SIDE, SIDE}},
         .volume_from_voxel = {{{0.1, 0, 0, 0}, {0, 0.1, 0, 0}, {0, 0, 0.1, 0}}}}};
    brume_volume_frame frame;
    brume_error error;
    assert_succeeds(brume_volume_frame_from_dense(grids, &frame, &error), error);
    const brume_uvec3 counts = frame.occlusion.node_counts;
    brume_uvec3 node = {{counts.x / 2, counts.y / 2, counts.z / 2}};
    assert_near(frame.occlusion.optical_depths[brume_cell_index(counts, node)].x, 2 * 3, 0.15);
    node.x = 0;
    const brume_vec2 at_surface = frame.occlusion.optical_depths[brume_cell_index(counts, node)];
    assert_near(at_surface.x, 2 * 3 / 2.0, 0.25);
    assert_near(at_surface.y, 2 * 3 * sqrt(5.0 / 12), 0.25);
    assert_near(brume_brick_grid_measure(frame.channels).typical_value, 2, 0.01);
    brume_volume_frame_free(&frame);
    free(values);
}

static void every_truncation_and_every_changed_byte_is_refused(void **state) {
    (void)state;
    const brume_writer file = frozen_file();
    brume_error error;
    for (size_t size = 0; size < file.count; size++) {
        void *cut = brume_duplicate(file.items, size, 1);
        assert_false(loads_whole((brume_bytes){cut, size}, &error));
        assert_contains(error.message,
                        size < BRUME_BVOL_PREAMBLE_BYTES ? "not a .bvol" : "truncated");
        free(cut);
        file.items[size] ^= 0x10;
        assert_false(loads_whole(brume_writer_bytes(&file), &error));
        file.items[size] ^= 0x10;
    }
    file.items[BRUME_BVOL_SIGNATURE_BYTES] = 2;
    assert_false(loads_whole(brume_writer_bytes(&file), &error));
    assert_contains(error.message, "version 2");
    free(file.items);
}

static void append_chunk(brume_writer *file, const char *tag, uint32_t flags, brume_bytes payload) {
    brume_writer chunk = {0};
    brume_chunk_begin(&chunk, tag, flags);
    brume_write_bytes(&chunk, payload.data, payload.size);
    brume_chunk_end(&chunk);
    brume_write_bytes(file, chunk.items, chunk.count);
    free(chunk.items);
}

/* As a faulty writer would make it: with the checksums right. */
static brume_writer with_fresh_checksums(brume_writer file, brume_writer damaged) {
    brume_writer sealed = {0};
    brume_write_bytes(&sealed, file.items, BRUME_BVOL_PREAMBLE_BYTES);
    const brume_readable whole = {.bytes = brume_writer_bytes(&file)};
    brume_chunk chunk;
    brume_error error;
    while (brume_chunk_read(&whole, sealed.count, NULL, &chunk, &error))
        append_chunk(&sealed, chunk.tag, chunk.flags,
                     (brume_bytes){damaged.items + sealed.count + BRUME_CHUNK_HEADER_BYTES,
                                   chunk.payload.size});
    return sealed;
}

static void damage_behind_right_checksums_is_refused_or_harmless(void **state) {
    (void)state;
    const brume_writer file = frozen_file(), damaged = frozen_file();
    size_t refused_count = 0;
    for (size_t i = 0; i < 2 * file.count; i++) {
        damaged.items[i / 2] ^= i % 2 ? 0x01 : 0xff;
        const brume_writer sealed = with_fresh_checksums(file, damaged);
        damaged.items[i / 2] = file.items[i / 2];
        brume_error error;
        refused_count += !loads_whole(brume_writer_bytes(&sealed), &error);
        free(sealed.items);
    }
    assert_in_range(refused_count, file.count / 4, 2 * file.count - 1);
    free(file.items);
    free(damaged.items);
}

static void unknown_chunks_are_skipped_unless_required(void **state) {
    (void)state;
    for (uint32_t flags = 0; flags <= BRUME_CHUNK_REQUIRED; flags++) {
        brume_writer file = frozen_file();
        uint8_t tail[BRUME_BVOL_TAIL_BYTES];
        file.count -= sizeof tail;
        memcpy(tail, file.items + file.count, sizeof tail);
        append_chunk(&file, "NEXT", flags, (brume_bytes){"from a later release", 20});
        brume_write_bytes(&file, tail, sizeof tail);
        brume_error error;
        assert_int_equal(loads_whole(brume_writer_bytes(&file), &error), !flags);
        if (flags)
            assert_contains(error.message, "needs a newer Brume, one that reads \"NEXT\"");
        free(file.items);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_frozen_file_still_means_the_same),
        cmocka_unit_test(storing_bricks_loses_nothing),
        cmocka_unit_test(mips_halve_the_resolution_without_moving),
        cmocka_unit_test(the_occlusion_of_a_uniform_ball),
        cmocka_unit_test(every_truncation_and_every_changed_byte_is_refused),
        cmocka_unit_test(damage_behind_right_checksums_is_refused_or_harmless),
        cmocka_unit_test(unknown_chunks_are_skipped_unless_required),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What goes wrong on a long day. Each test has a context of its own, since some end their device.
 */
#include "api/fixture.h"

#include <malloc.h>
#include <math.h>
#include <volk.h>

enum {
    SIDE = 8
};

static brume_view view;
static const brume_frame_desc with_pictures = {
    .struct_size = sizeof with_pictures, .outputs = BRUME_OUTPUT_DISPLAY | BRUME_OUTPUT_LINEAR};

static int begin(void **state) {
    assert_int_equal(open_context(state), 0);
    const char *const options[][2] = {{"gi", "sky"}, {"shadow_atlas_size", "512"}, {"bloom", "0"}};
    for (size_t index = 0; index < BRUME_COUNT(options); index++)
        MUST(brume_context_set_option(context, options[index][0], options[index][1]));
    const brume_part_desc part = square_part((brume_material){0});
    brume_mesh square;
    brume_instance wall;
    brume_camera camera;
    MUST(brume_mesh_create(context, SIZED(mesh_desc, .parts = &part, .part_count = 1), &square));
    MUST(brume_instance_create(context, SIZED(instance_desc, .mesh = square), &wall));
    MUST(brume_camera_create(context, SIZED(camera_desc, .position = {0, 0, 3}), &camera));
    MUST(brume_scene_set_camera(context, camera));
    MUST(brume_scene_set_environment(context, SIZED(environment_desc, .color = {1, 1, 1})));
    MUST(brume_view_create(context, SIZED(view_desc, .width = SIDE, .height = SIDE), &view));
    return 0;
}

static brume_result draw(void) {
    const brume_result result = brume_view_render(context, view, &with_pictures);
    return result ? result : brume_view_read(context, view, SIZED(picture));
}

static VKAPI_ATTR VkResult VKAPI_CALL lose_device(VkQueue queue, uint32_t count,
                                                  const VkSubmitInfo *submits, VkFence fence) {
    (void)queue, (void)count, (void)submits, (void)fence;
    return VK_ERROR_DEVICE_LOST;
}

static VKAPI_ATTR VkResult VKAPI_CALL refuse_memory(VkDevice device,
                                                    const VkMemoryAllocateInfo *info,
                                                    const VkAllocationCallbacks *callbacks,
                                                    VkDeviceMemory *memory) {
    (void)device, (void)info, (void)callbacks, (void)memory;
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

/* The loader's functions are variables, which the next context sets again. */
static void test_a_lost_device_is_an_error_from_then_on(void **state) {
    (void)state;
    MUST(draw());
    vkQueueSubmit = lose_device;
    for (int frame = 0; frame < 4; frame++)
        REFUSED(draw(), BRUME_ERROR_DEVICE, "was lost");
}

static void test_running_out_of_device_memory_is_an_error(void **state) {
    (void)state;
    MUST(draw());
    vkAllocateMemory = refuse_memory;
    MUST(brume_view_set_option(context, view, "size", "4096x4096"));
    REFUSED(draw(), BRUME_ERROR_DEVICE_MEMORY, "out of memory");
}

static void test_a_picture_too_large_names_the_limit_and_spares_the_view(void **state) {
    (void)state;
    MUST(brume_view_set_option(context, view, "size", "16384x16384"));
    REFUSED(draw(), BRUME_ERROR_LIMIT, "16384x16384 is past the limit");
    MUST(brume_view_set_option(context, view, "size", "8x8"));
    MUST(draw());
}

static void assert_frames_are_sound(void) {
    for (int frame = 0; frame < 3; frame++) {
        brume_picture *picture = SIZED(picture);
        MUST(brume_view_render(context, view, &with_pictures));
        MUST(brume_view_read(context, view, picture));
        for (size_t index = 0; index < (size_t)4 * SIDE * SIDE; index++)
            assert_true(isfinite(picture->linear[index]));
        assert_true(picture->display[4 * (SIDE * SIDE / 2 + SIDE / 2)] > 0);
    }
}

static void test_a_camera_on_a_lamp_in_fog_leaves_no_nan(void **state) {
    (void)state;
    brume_light lamp;
    brume_fog fog;
    MUST(brume_light_create(context, SIZED(light_desc, .position = {0, 0, 3}), &lamp));
    MUST(brume_fog_create(context, SIZED(fog_desc), &fog));
    assert_frames_are_sound();
    MUST(brume_object_destroy(context, lamp.id));
    assert_frames_are_sound();
}

typedef struct memory_use {
    double host_bytes, device_bytes;
} memory_use;

/* Each frame has a mesh, a material, an instance and a lamp that no other has. */
static memory_use churn(int first_frame, int frame_count) {
    for (int frame = first_frame; frame < first_frame + frame_count; frame++) {
        const float positions[] = {0, 0, 1, 1, 0, 1, 0, 1 + (float)frame / 1e4F, 1};
        brume_part_desc *part = SIZED(part_desc, .vertex_count = 3, .positions = positions);
        brume_mesh mesh;
        brume_instance instance;
        brume_light lamp;
        MUST(brume_material_create(context, SIZED(material_desc), &part->material));
        MUST(brume_mesh_create(context, SIZED(mesh_desc, .parts = part, .part_count = 1), &mesh));
        MUST(brume_instance_create(context, SIZED(instance_desc, .mesh = mesh), &instance));
        MUST(brume_light_create(context, SIZED(light_desc, .position = {0, 1, 2}), &lamp));
        MUST(brume_scene_set_time(context, frame / 60.0));
        MUST(draw());
        const brume_id all[] = {lamp.id, instance.id, mesh.id, part->material.id};
        for (size_t index = 0; index < BRUME_COUNT(all); index++)
            MUST(brume_object_destroy(context, all[index]));
    }
    brume_stats *stats = SIZED(stats);
    MUST(brume_view_stats(context, view, stats));
    const struct mallinfo2 heap = mallinfo2();
    return (memory_use){(double)(heap.uordblks + heap.hblkhd), (double)stats->gpu_bytes};
}

static void test_objects_that_come_and_go_leave_nothing(void **state) {
    (void)state;
    /* The validation layer keeps records of its own, and makes a frame several times slower. */
    const bool is_validated = getenv("BRUME_VALIDATE");
    const int frame_count = is_validated ? 200 : 10000;
    const memory_use early = churn(0, frame_count / 10);
    const memory_use late = churn(frame_count / 10, frame_count - frame_count / 10);
    print_message("the heap grew by %.0f bytes\n", late.host_bytes - early.host_bytes);
    assert_true(late.device_bytes <= early.device_bytes);
    assert_true(is_validated || late.host_bytes < early.host_bytes + 8.0 * frame_count);
}

#define ACCIDENT(name) cmocka_unit_test_setup_teardown(name, begin, close_context)

int main(void) {
    const struct CMUnitTest tests[] = {
        ACCIDENT(test_a_lost_device_is_an_error_from_then_on),
        ACCIDENT(test_running_out_of_device_memory_is_an_error),
        ACCIDENT(test_a_picture_too_large_names_the_limit_and_spares_the_view),
        ACCIDENT(test_a_camera_on_a_lamp_in_fog_leaves_no_nan),
        ACCIDENT(test_objects_that_come_and_go_leave_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

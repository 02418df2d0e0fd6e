/* Rendering on a host's device. The fixture's `context` is on that of `host`, and `usual` has
 * opened a device of its own. */
#include "api/fixture.h"
#include "host.h"

enum {
    WIDTH = 40,
    HEIGHT = 30,
    BYTES = 4 * WIDTH * HEIGHT
};

static test_host host;
static brume_context *usual;
static const char *device_name;

/* A red square that turns with time, before a blue sky. */
static void build_scene(void) {
    brume_material red;
    MUST(brume_material_create(context, SIZED(material_desc, .color = {1, 0, 0}, .unlit = true),
                               &red));
    const brume_part_desc part = square_part(red);
    brume_mesh mesh;
    brume_instance square;
    MUST(brume_mesh_create(context, SIZED(mesh_desc, .parts = &part, .part_count = 1), &mesh));
    MUST(brume_instance_create(context, SIZED(instance_desc, .mesh = mesh), &square));
    MUST(brume_object_animate(context, square.id,
                              SIZED(track_desc, .field = BRUME_FIELD_ROTATION, .key_count = 2,
                                    .times = (double[]){0, 10},
                                    .values = (double[]){0, 0, 0, 0, 0, 80})));
    MUST(brume_scene_set_environment(context, SIZED(environment_desc, .color = {0, 0, 1})));
    MUST(brume_context_set_option(context, "gi", "none"));
}

static int open_both(void **state) {
    brume_device_info *device = SIZED(device_info);
    assert_int_equal(open_context(state), 0);
    MUST(brume_context_device(context, device));
    build_scene();
    usual = context;
    device_name = device->name;
    host_open(&host, device_name, HOST_SOUND);
    assert_int_equal(open_context(state), 0);
    MUST(brume_vulkan_adopt(context, &host.desc));
    build_scene();
    return 0;
}

/* The validation layer reports whatever the context has left on the device. */
static int close_both(void **state) {
    close_context(state);
    host_close(&host);
    brume_context_destroy(usual);
    return 0;
}

static brume_view add_view(brume_context *owner) {
    brume_view view;
    MUST(brume_view_create(owner, SIZED(view_desc, .width = WIDTH, .height = HEIGHT), &view));
    return view;
}

static void draw(brume_context *owner, brume_view view, double seconds,
                 const brume_frame_desc *frame) {
    MUST(brume_scene_set_time(owner, seconds));
    MUST(brume_view_render(owner, view, frame));
}

static brume_vulkan_image draw_kept(brume_view view, double seconds, brume_frame_desc frame) {
    frame.keeps_image = true;
    draw(context, view, seconds, &frame);
    brume_vulkan_image *image = SIZED(vulkan_image);
    MUST(brume_vulkan_view_image(context, view, image));
    assert_int_equal(image->format, VK_FORMAT_R8G8B8A8_UNORM);
    return *image;
}

static void assert_copy_is_next_picture(host_copy copy, brume_context *owner, brume_view view) {
    brume_picture *picture = SIZED(picture);
    MUST(brume_view_read(owner, view, picture));
    const size_t bytes = (size_t)4 * picture->width * picture->height;
    uint8_t pixels[BYTES];
    host_finish_copy(&host, copy, pixels, bytes);
    assert_memory_equal(pixels, picture->display, bytes);
    const uint8_t *middle = pixels + (bytes / 2 + 2 * picture->width);
    assert_true(pixels[2] > pixels[0] && middle[0] > middle[2]);
}

static void test_the_image_is_the_picture_of_a_context_with_its_own_device(void **state) {
    (void)state;
    for (uint32_t samples = 0; samples <= 3; samples += 3) {
        const brume_view kept = add_view(context), read = add_view(usual);
        const brume_vulkan_image image =
            draw_kept(kept, 1, *SIZED(frame_desc, .samples = samples, .discard = true));
        draw(usual, read, 1, SIZED(frame_desc, .samples = samples));
        assert_copy_is_next_picture(host_start_copy(&host, &image), usual, read);
        REFUSED(brume_view_read(context, kept, SIZED(picture)), BRUME_ERROR_ARGUMENT, "no unread");
    }
}

/* Each copy is submitted as late as is allowed, and none is waited for until the view is gone. */
static void test_images_outlast_two_more_frames_resizing_and_their_view(void **state) {
    (void)state;
    static const char *const sizes[] = {"40x30", "40x30", "40x30", "40x30",
                                        "20x16", "20x16", "40x30"};
    brume_vulkan_image images[BRUME_COUNT(sizes)];
    host_copy copies[BRUME_COUNT(sizes)];
    const brume_view kept = add_view(context), read = add_view(usual);
    for (size_t k = 0; k < BRUME_COUNT(sizes) + 2; k++) {
        if (k < BRUME_COUNT(sizes)) {
            MUST(brume_view_set_option(context, kept, "size", sizes[k]));
            images[k] = draw_kept(kept, (double)k, *SIZED(frame_desc, .discard = true));
        }
        if (k >= 2)
            copies[k - 2] = host_start_copy(&host, &images[k - 2]);
    }
    MUST(brume_object_destroy(context, kept.id));
    draw_kept(add_view(context), 0, *SIZED(frame_desc, .discard = true));
    for (size_t k = 0; k < BRUME_COUNT(sizes); k++) {
        MUST(brume_view_set_option(usual, read, "size", sizes[k]));
        draw(usual, read, (double)k, NULL);
        assert_copy_is_next_picture(copies[k], usual, read);
    }
}

static void test_a_refined_frame_can_be_both_kept_and_read(void **state) {
    (void)state;
    const brume_view view = add_view(context);
    for (int k = 0; k < 2; k++)
        draw(context, view, 2, SIZED(frame_desc, .samples = 2, .refines = true));
    for (int k = 0; k < 2; k++)
        MUST(brume_view_read(context, view, SIZED(picture)));
    for (int k = 0; k < 3; k++) {
        const brume_vulkan_image image =
            draw_kept(view, 2, *SIZED(frame_desc, .samples = 2, .refines = true));
        assert_copy_is_next_picture(host_start_copy(&host, &image), context, view);
    }
}

static void assert_refused(const brume_vulkan_desc *desc, brume_result code, const char *cause) {
    brume_context *fresh;
    const test_path store = scratch_path("store");
    MUST(brume_context_create(SIZED(context_desc, .store_folder = store.text), &fresh));
    assert_int_equal(brume_vulkan_adopt(fresh, desc), code);
    assert_contains(brume_context_error(fresh), cause);
    /* Neither the other contexts nor this one are the worse for it. */
    draw(usual, add_view(usual), 0, SIZED(frame_desc, .discard = true));
    assert_int_equal(brume_vulkan_adopt(fresh, &host.desc), BRUME_OK);
    brume_context_destroy(fresh);
}

static void test_a_device_that_was_opened_wrongly_is_refused(void **state) {
    (void)state;
    static const char *const causes[] = {
        [HOST_WITH_OLD_VERSION] = "was opened without Vulkan 1.3",
        [HOST_WITHOUT_EXTENSION] = "was opened without VK_KHR_push_descriptor",
        [HOST_WITHOUT_FEATURE] = "was opened without scalarBlockLayout"};
    brume_device_info device = {.struct_size = sizeof device};
    MUST(brume_context_device(usual, &device));
    /* A driver may offer commands of a later version than was asked for. Lavapipe does not. */
    const host_fault first = device.is_cpu ? HOST_WITH_OLD_VERSION : HOST_WITHOUT_EXTENSION;
    for (host_fault fault = first; fault < BRUME_COUNT(causes); fault++) {
        test_host faulty;
        host_open(&faulty, device_name, fault);
        assert_refused(&faulty.desc, BRUME_ERROR_NO_DEVICE, causes[fault]);
        host_close(&faulty);
    }
}

static void test_a_wrong_descriptor_is_refused(void **state) {
    (void)state;
    brume_vulkan_desc desc = host.desc;
    desc.queue_family = 99;
    assert_refused(&desc, BRUME_ERROR_NO_DEVICE, "has no queue family 99");
    desc.features = &(VkPhysicalDeviceFeatures2){.features = host.features.features};
    assert_refused(&desc, BRUME_ERROR_NO_DEVICE, "was opened without bufferDeviceAddress");
    desc.queue = VK_NULL_HANDLE;
    assert_refused(&desc, BRUME_ERROR_ARGUMENT, "queue");
    assert_refused(NULL, BRUME_ERROR_ARGUMENT, "desc");
}

static void test_calls_out_of_order_are_refused(void **state) {
    (void)state;
    REFUSED(brume_vulkan_adopt(context, &host.desc), BRUME_ERROR_ARGUMENT, "has a device already");
    REFUSED(brume_vulkan_view_image(context, add_view(context), SIZED(vulkan_image)),
            BRUME_ERROR_ARGUMENT, "keeps_image");
    assert_int_equal(brume_vulkan_view_image(usual, add_view(usual), SIZED(vulkan_image)),
                     BRUME_ERROR_ARGUMENT);
    assert_contains(brume_context_error(usual), "brume_vulkan_adopt");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_image_is_the_picture_of_a_context_with_its_own_device),
        cmocka_unit_test(test_images_outlast_two_more_frames_resizing_and_their_view),
        cmocka_unit_test(test_a_refined_frame_can_be_both_kept_and_read),
        cmocka_unit_test(test_a_device_that_was_opened_wrongly_is_refused),
        cmocka_unit_test(test_a_wrong_descriptor_is_refused),
        cmocka_unit_test(test_calls_out_of_order_are_refused),
    };
    return cmocka_run_group_tests(tests, open_both, close_both);
}

/* A host's device, and images for it. */
#include "api/arguments.h"
#include "api/view.h"

#include <brume/vulkan.h>

void brume_vulkan_require(VkPhysicalDeviceFeatures *core,
                          VkPhysicalDeviceVulkan12Features *version_1_2,
                          VkPhysicalDeviceVulkan13Features *version_1_3) {
    brume_require_host_features(core, version_1_2, version_1_3);
}

static bool adopt(brume_context *context, const brume_vulkan_desc *desc) {
    if (context->renderer)
        return brume_fail(
            &context->error, BRUME_ERROR_ARGUMENT,
            "the context has a device already. Adopt one before the first view is made");
    const brume_host_device host = {desc->instance, desc->physical_device, desc->device,
                                    desc->queue,    desc->features,        desc->queue_family};
    context->has_host_device =
        BRUME_REQUIRE(context, desc->instance) && BRUME_REQUIRE(context, desc->physical_device) &&
        BRUME_REQUIRE(context, desc->device) && BRUME_REQUIRE(context, desc->features) &&
        BRUME_REQUIRE(context, desc->queue) && brume_context_start_renderer(context, &host);
    return context->has_host_device;
}

brume_result brume_vulkan_adopt(brume_context *context, const brume_vulkan_desc *desc) {
    brume_vulkan_desc whole;
    return BRUME_CALL(context, BRUME_READ(context, desc, &whole) && adopt(context, &whole));
}

static bool find_image(brume_context *context, const brume_view_object *view,
                       brume_vulkan_image *image) {
    if (!context->has_host_device)
        return brume_fail(&context->error, BRUME_ERROR_ARGUMENT,
                          "%s: its device is not the host's. Call brume_vulkan_adopt first",
                          view->label);
    brume_host_image kept;
    if (!brume_render_view_image(view->frames, &kept))
        return brume_fail(&context->error, BRUME_ERROR_ARGUMENT,
                          "%s: none of its frames has had keeps_image", view->label);
    const brume_vulkan_image whole = {.image = kept.image,
                                      .view = kept.view,
                                      .format = VK_FORMAT_R8G8B8A8_UNORM,
                                      .layout = VK_IMAGE_LAYOUT_GENERAL,
                                      .width = kept.width,
                                      .height = kept.height,
                                      .semaphore = kept.semaphore,
                                      .semaphore_value = kept.semaphore_value};
    return BRUME_ANSWER(image, &whole);
}

brume_result brume_vulkan_view_image(brume_context *context, brume_view view,
                                     brume_vulkan_image *image) {
    brume_view_object *found;
    return BRUME_CALL(context, brume_view_find(context, view, &found) &&
                                   BRUME_EXPECT(context, image) &&
                                   find_image(context, found, image));
}

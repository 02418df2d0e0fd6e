/* A program with a window and a Vulkan device of its own, in which Brume draws a smoke grenade.
 * Space throws it again, and Escape quits. */
#include "check.h"
#include "grenade.h"
#include "presenter.h"
#include "room.h"

#include <math.h>

/* A live frame advances a fluid by at most two steps, so a slow device plays in slow motion. */
static const double longest_frame_seconds = 2 / 30.0;

typedef struct game {
    brume_context *context;
    brume_view view;
    brume_light lamp;
    grenade thrown;
    uint32_t window_px_per_px;
    double seconds;
} game;

static void print_message(void *user, brume_log_level level, const char *message) {
    (void)user;
    if (level <= BRUME_LOG_WARNING)
        fprintf(stderr, "smoke_room: %s\n", message);
}

static void print_window_error(int code, const char *message) {
    (void)code;
    print_message(NULL, BRUME_LOG_ERROR, message);
}

static void press_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    (void)scancode, (void)modifiers;
    game *playing = glfwGetWindowUserPointer(window);
    if (action == GLFW_PRESS && key == GLFW_KEY_ESCAPE)
        glfwSetWindowShouldClose(window, GLFW_TRUE);
    if (action == GLFW_PRESS && key == GLFW_KEY_SPACE)
        playing->seconds = 0;
}

static GLFWwindow *open_window(game *playing) {
    glfwSetErrorCallback(print_window_error);
    if (!glfwInit())
        fail("there is no display");
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    GLFWwindow *window = glfwCreateWindow(1280, 720, "Smoke room", NULL, NULL);
    if (!window)
        fail("cannot open a window");
    glfwSetWindowUserPointer(window, playing);
    glfwSetKeyCallback(window, press_key);
    return window;
}

static void set_up(game *playing) {
    brume_context *context = playing->context;
    brume_device_info *device = SIZED(device_info);
    check(brume_context_device(context, device));
    playing->window_px_per_px = device->is_cpu ? 4 : 1;
    check(brume_context_set_option(context, "quality", device->is_cpu ? "low" : "high"));
    check(brume_context_set_option(context, "exposure", "5"));
    check(brume_view_create(context, NULL, &playing->view));
    playing->lamp = room_build(context);
    playing->thrown = grenade_create(context, device->is_cpu ? 48 : 160);
}

static brume_vulkan_image draw(const game *playing, VkExtent2D window_size) {
    brume_context *context = playing->context;
    check(brume_scene_set_time(context, playing->seconds));
    room_swing_lamp(context, playing->lamp, playing->seconds);
    grenade_fly(context, playing->thrown, playing->seconds);

    char size[32];
    snprintf(size, sizeof size, "%ux%u", (window_size.width - 1) / playing->window_px_per_px + 1,
             (window_size.height - 1) / playing->window_px_per_px + 1);
    check(brume_view_set_option(context, playing->view, "size", size));
    /* With `discard`, nothing is read back. The first frame waits for the walls' fields. */
    check(brume_view_render(context, playing->view,
                            SIZED(frame_desc, .keeps_image = true, .discard = true, .live = true,
                                  .wait = playing->seconds == 0)));
    brume_vulkan_image image = {.struct_size = sizeof image};
    check(brume_vulkan_view_image(context, playing->view, &image));
    return image;
}

static void play(game *playing, GLFWwindow *window, presenter *screen) {
    while (!glfwWindowShouldClose(window)) {
        const double start_seconds = glfwGetTime();
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        if (width == 0 || height == 0) {
            glfwWaitEvents();
            continue;
        }
        const VkExtent2D size = {(uint32_t)width, (uint32_t)height};
        const brume_vulkan_image image = draw(playing, size);
        presenter_show(screen, &image, size);
        playing->seconds += fmin(glfwGetTime() - start_seconds, longest_frame_seconds);
        glfwPollEvents();
    }
}

int main(void) {
    game playing = {0};
    GLFWwindow *window = open_window(&playing);
    check(brume_context_create(SIZED(context_desc, .log = print_message), &playing.context));
    const vulkan_host host = host_open(window, playing.context);
    presenter screen = presenter_create(&host);
    set_up(&playing);
    play(&playing, window, &screen);
    presenter_destroy(&screen);
    brume_context_destroy(playing.context);
    host_close(&host);
    glfwTerminate();
    return 0;
}

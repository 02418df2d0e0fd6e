#include "viewer/window/state.h"

#include "viewer/commands.h"

#include <math.h>

void viewer_window_send(const viewer_window *window, json_t *command) {
    brume_error error;
    if (!viewer_send(window->board, command, &error))
        viewer_say(window->board, BRUME_LOG_ERROR, "%s", error.message);
}

typedef struct pointer_share {
    double x, y; /* from 0 to 1 within the rectangle */
} pointer_share;

static pointer_share locate_pointer(const viewer_window *window, viewer_rectangle within) {
    int width, height;
    glfwGetWindowSize(window->glfw, &width, &height);
    const double x = window->pointer[0], y = window->pointer[1];
    return (pointer_share){(x / width * window->overlay.width - within.x) / within.width,
                           (y / height * window->overlay.height - within.y) / within.height};
}

static bool is_pointer_in(const viewer_window *window, viewer_rectangle rectangle) {
    const pointer_share share = locate_pointer(window, rectangle);
    return share.x >= 0 && share.x <= 1 && share.y >= 0 && share.y <= 1;
}

static json_t *pointer_command(const viewer_window *window, const char *name) {
    const pointer_share share = locate_pointer(window, viewer_overlay_picture(&window->overlay));
    return json_pack("{ss sf sf}", "do", name, "x", share.x, "y", share.y);
}

static json_t *with_modifiers(json_t *command, int modifiers) {
    json_object_update_new(command, json_pack("{sb sb sb}", "shift", modifiers & GLFW_MOD_SHIFT,
                                              "control", modifiers & GLFW_MOD_CONTROL, "alt",
                                              modifiers & GLFW_MOD_ALT));
    return command;
}

static void scrub(const viewer_window *window) {
    const double share = locate_pointer(window, viewer_overlay_track(&window->overlay)).x;
    const double length =
        json_number_value(viewer_overlay_fact(&window->overlay, "state", "length"));
    viewer_window_send(
        window, json_pack("{ss sf}", "do", "seek", "time", fmin(fmax(share, 0), 1) * length));
}

static void on_pointer(GLFWwindow *glfw, double x, double y) {
    viewer_window *window = glfwGetWindowUserPointer(glfw);
    window->pointer[0] = x;
    window->pointer[1] = y;
    if (window->is_scrubbing)
        scrub(window);
    else
        viewer_window_send(window, pointer_command(window, "point"));
}

static void on_button(GLFWwindow *glfw, int button, int action, int modifiers) {
    static const char *const names[] = {[GLFW_MOUSE_BUTTON_LEFT] = "left",
                                        [GLFW_MOUSE_BUTTON_RIGHT] = "right",
                                        [GLFW_MOUSE_BUTTON_MIDDLE] = "middle"};
    viewer_window *window = glfwGetWindowUserPointer(glfw);
    const viewer_overlay *overlay = &window->overlay;
    window->is_scrubbing =
        action == GLFW_PRESS && is_pointer_in(window, viewer_overlay_track(overlay));
    if (action != GLFW_PRESS) {
        viewer_window_send(window, json_pack("{ss}", "do", "lift"));
    } else if (window->is_scrubbing) {
        scrub(window);
    } else if (is_pointer_in(window, viewer_overlay_play_button(overlay))) {
        const bool is_playing = json_is_true(viewer_overlay_fact(overlay, "state", "is_playing"));
        viewer_window_send(window, json_pack("{ss sb}", "do", "play", "on", !is_playing));
    } else if (button < (int)BRUME_COUNT(names)) {
        json_t *command = with_modifiers(pointer_command(window, "press"), modifiers);
        json_object_set_new(command, "button", json_string(names[button]));
        viewer_window_send(window, command);
    }
}

static void on_wheel(GLFWwindow *glfw, double across, double steps) {
    (void)across;
    viewer_window_send(glfwGetWindowUserPointer(glfw),
                       json_pack("{ss sf}", "do", "wheel", "steps", steps));
}

/* As the DOM has it, in lower case. Null for a key that means nothing here. */
static const char *key_name(int key, int scan_code) {
    static const struct {
        int key;
        const char *name;
    } names[] = {
        {GLFW_KEY_SPACE, " "},          {GLFW_KEY_ESCAPE, "escape"},
        {GLFW_KEY_DELETE, "delete"},    {GLFW_KEY_BACKSPACE, "backspace"},
        {GLFW_KEY_LEFT, "arrowleft"},   {GLFW_KEY_RIGHT, "arrowright"},
        {GLFW_KEY_UP, "arrowup"},       {GLFW_KEY_DOWN, "arrowdown"},
        {GLFW_KEY_LEFT_SHIFT, "shift"}, {GLFW_KEY_RIGHT_SHIFT, "shift"},
        {GLFW_KEY_HOME, "home"},
    };
    for (size_t index = 0; index < BRUME_COUNT(names); index++)
        if (names[index].key == key)
            return names[index].name;
    return glfwGetKeyName(key, scan_code);
}

static void on_key(GLFWwindow *glfw, int key, int scan_code, int action, int modifiers) {
    viewer_window *window = glfwGetWindowUserPointer(glfw);
    const char *name = key_name(key, scan_code);
    if (!name || (action == GLFW_REPEAT && strncmp(name, "arrow", strlen("arrow")) != 0))
        return;
    if (action == GLFW_PRESS) {
        window->overlay.shows_keys = strcmp(name, "h") == 0 && !window->overlay.shows_keys;
        window->overlay.shows_passes ^= strcmp(name, "t") == 0;
        window->overlay.asks_to_save = false;
        window->needs_paint = true;
    }
    viewer_window_send(window, with_modifiers(json_pack("{ss ss sb}", "do", "key", "key", name,
                                                        "down", action != GLFW_RELEASE),
                                              modifiers));
}

static void on_drop(GLFWwindow *glfw, int count, const char **paths) {
    const viewer_window *window = glfwGetWindowUserPointer(glfw);
    json_t *command = pointer_command(window, "drop");
    json_object_set_new(command, "paths", viewer_list_paths(window->board, paths, (size_t)count));
    viewer_window_send(window, command);
}

static void on_close(GLFWwindow *glfw) {
    viewer_window *window = glfwGetWindowUserPointer(glfw);
    viewer_overlay *overlay = &window->overlay;
    if (json_is_true(viewer_overlay_fact(overlay, "file", "is_unsaved")) && !overlay->asks_to_save)
        glfwSetWindowShouldClose(glfw, GLFW_FALSE);
    overlay->asks_to_save = window->needs_paint = true;
}

static void on_exposure(GLFWwindow *glfw) {
    ((viewer_window *)glfwGetWindowUserPointer(glfw))->needs_paint = true;
}

void viewer_window_listen(viewer_window *window) {
    glfwSetWindowUserPointer(window->glfw, window);
    glfwGetCursorPos(window->glfw, &window->pointer[0], &window->pointer[1]);
    glfwSetCursorPosCallback(window->glfw, on_pointer);
    glfwSetMouseButtonCallback(window->glfw, on_button);
    glfwSetScrollCallback(window->glfw, on_wheel);
    glfwSetKeyCallback(window->glfw, on_key);
    glfwSetDropCallback(window->glfw, on_drop);
    glfwSetWindowCloseCallback(window->glfw, on_close);
    glfwSetWindowRefreshCallback(window->glfw, on_exposure);
}

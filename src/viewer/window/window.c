#include "viewer/window/state.h"

#include "base/file.h"
#include "base/jobs.h"

enum {
    FIRST_WIDTH = 1280,
    FIRST_HEIGHT = 720
};

static const double POLLING_SECONDS = 1.0 / 120, NOTICE_SECONDS = 6;

viewer_window *viewer_window_open(brume_error *error) {
    GLFWwindow *glfw = NULL;
    if (glfwInit()) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 2);
        glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
        glfwWindowHintString(GLFW_X11_CLASS_NAME, "Brume");
        glfw = glfwCreateWindow(FIRST_WIDTH, FIRST_HEIGHT, "Brume", NULL, NULL);
    }
    if (!glfw) {
        const char *cause;
        glfwGetError(&cause);
        brume_error_set(error, BRUME_ERROR_NO_DEVICE, "%s", cause ? cause : "GLFW has failed");
        glfwTerminate();
        return NULL;
    }
    glfwMakeContextCurrent(glfw);
    glfwSwapInterval(1);
    viewer_window *window = brume_allocate(1, sizeof *window);
    *window = (viewer_window){
        .glfw = glfw, .overlay = {.painter = viewer_painter_create(), .facts = json_object()}};
    return window;
}

void viewer_window_close(viewer_window *window) {
    viewer_painter_destroy(window->overlay.painter);
    json_decref(window->overlay.facts);
    glfwTerminate();
    free(window);
}

static void follow_size(viewer_window *window) {
    int width_px, height_px;
    float point_px;
    glfwGetFramebufferSize(window->glfw, &width_px, &height_px);
    glfwGetWindowContentScale(window->glfw, &point_px, NULL);
    if (width_px <= 0 || height_px <= 0 ||
        (width_px == window->size_px[0] && height_px == window->size_px[1]))
        return;
    window->point_px = point_px;
    window->size_px[0] = width_px;
    window->size_px[1] = height_px;
    window->overlay.width = width_px / (double)point_px;
    window->overlay.height = height_px / (double)point_px;
    window->needs_paint = true;
    viewer_window_send(
        window, json_pack("{ss si si}", "do", "resize", "width", width_px, "height", height_px));
}

static void set_title(const viewer_window *window, const json_t *file) {
    char *title =
        brume_format("%s%s - Brume", json_is_true(json_object_get(file, "is_unsaved")) ? "*" : "",
                     brume_path_name(brume_json_text(file, "path")));
    glfwSetWindowTitle(window->glfw, title);
    free(title);
}

static void follow_news(viewer_window *window) {
    viewer_overlay *overlay = &window->overlay;
    json_t *news = viewer_news(window->board, &window->news_version, 0);
    json_object_update(overlay->facts, news);
    window->needs_paint |= json_object_size(news) > 0;
    if (json_object_get(news, "file"))
        set_title(window, json_object_get(news, "file"));
    if (json_object_get(news, "messages"))
        window->notice_seconds = brume_clock_seconds();
    json_decref(news);

    if (window->notice_seconds && brume_clock_seconds() > window->notice_seconds + NOTICE_SECONDS) {
        overlay->hidden_message = (json_int_t)window->news_version;
        window->notice_seconds = 0;
        window->needs_paint = true;
    }
}

static void follow_picture(viewer_window *window) {
    viewer_picture *picture =
        viewer_picture_after(window->board, VIEWER_RGBA, window->picture_number, 0);
    if (!picture)
        return;
    viewer_painter_take(window->overlay.painter, picture);
    window->picture_number = picture->number;
    window->needs_paint = true;
    viewer_picture_release(picture);
}

static void paint(viewer_window *window) {
    viewer_paint_begin(window->overlay.painter, window->size_px[0], window->size_px[1],
                       window->point_px);
    viewer_overlay_paint(&window->overlay);
    glfwSwapBuffers(window->glfw);
    window->needs_paint = false;
}

void viewer_window_run(viewer_window *window, viewer_board *board) {
    window->board = board;
    viewer_window_listen(window);
    while (!glfwWindowShouldClose(window->glfw) && viewer_board_is_open(board)) {
        follow_size(window);
        follow_news(window);
        follow_picture(window);
        if (window->needs_paint && window->size_px[0])
            paint(window);
        glfwWaitEventsTimeout(POLLING_SECONDS);
    }
}

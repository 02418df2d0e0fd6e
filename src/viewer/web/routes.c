#include "viewer/web/routes.h"

#include "base/jobs.h"
#include "image/write.h"
#include "viewer/commands.h"
#include "viewer/web/page.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    MOST_COMMAND_BYTES = 16 << 20,
    WAITING_SECONDS = 5
};

typedef struct viewer_route {
    const char *method, *start;
    bool has_rest;
    void (*answer)(viewer_request *request);
} viewer_route;

static void answer_with(viewer_request *request, unsigned status, const char *type,
                        brume_bytes bytes) {
    request->status = status;
    request->response =
        MHD_create_response_from_buffer(bytes.size, (void *)bytes.data, MHD_RESPMEM_MUST_COPY);
    MHD_add_response_header(request->response, "Content-Type", type);
}

static void answer_text(viewer_request *request, unsigned status, const char *text) {
    answer_with(request, status, "text/plain; charset=utf-8", (brume_bytes){text, strlen(text)});
}

static void answer_failure(viewer_request *request, const brume_error *error) {
    answer_text(request,
                error->code == BRUME_ERROR_ARGUMENT ? MHD_HTTP_BAD_REQUEST : MHD_HTTP_CONFLICT,
                error->message);
}

/* Takes the JSON over. */
static void answer_json(viewer_request *request, json_t *json) {
    char *text = json_dumps(json, JSON_COMPACT);
    answer_with(request, MHD_HTTP_OK, "application/json", (brume_bytes){text, strlen(text)});
    free(text);
    json_decref(json);
}

static const char *media_type(const char *name) {
    return brume_path_has_extension(name, ".js")    ? "text/javascript; charset=utf-8"
           : brume_path_has_extension(name, ".css") ? "text/css; charset=utf-8"
           : brume_path_has_extension(name, ".svg") ? "image/svg+xml"
                                                    : "text/html; charset=utf-8";
}

static void get_file(viewer_request *request) {
    const char *name = *request->rest ? request->rest : "index.html";
    const viewer_page_file *file = viewer_page_files;
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    if (file->name)
        answer_with(request, MHD_HTTP_OK, media_type(name),
                    (brume_bytes){file->text, strlen(file->text)});
    else
        answer_text(request, MHD_HTTP_NOT_FOUND, "there is no such page");
}

static uint64_t number_after(const viewer_request *request) {
    const char *text =
        MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, "after");
    return text ? strtoull(text, NULL, 10) : 0;
}

static void get_news(viewer_request *request) {
    uint64_t version = number_after(request);
    json_t *facts = viewer_news(request->board, &version, brume_clock_seconds() + WAITING_SECONDS);
    answer_json(request, json_pack("{sI so}", "version", (json_int_t)version, "facts", facts));
}

static void get_picture(viewer_request *request, viewer_coding coding) {
    viewer_picture *picture = viewer_picture_after(request->board, coding, number_after(request),
                                                   brume_clock_seconds() + WAITING_SECONDS);
    brume_writer png = {0};
    brume_error error;
    if (!picture)
        answer_text(request, MHD_HTTP_NO_CONTENT, "");
    else if (coding == VIEWER_JPEG)
        answer_with(request, MHD_HTTP_OK, "image/jpeg", brume_writer_bytes(&picture->bytes));
    else if (brume_png_encode(
                 &(brume_display_image){picture->width, picture->height, picture->bytes.items},
                 false, &png, &error))
        answer_with(request, MHD_HTTP_OK, "image/png", brume_writer_bytes(&png));
    else
        answer_failure(request, &error);
    if (picture) {
        char text[64];
        snprintf(text, sizeof text, "%" PRIu64, picture->number);
        MHD_add_response_header(request->response, "Brume-Picture", text);
        snprintf(text, sizeof text, "%ux%u", picture->width, picture->height);
        MHD_add_response_header(request->response, "Brume-Size", text);
    }
    free(png.items);
    viewer_picture_release(picture);
}

static void get_jpeg(viewer_request *request) {
    get_picture(request, VIEWER_JPEG);
}

static void get_png(viewer_request *request) {
    get_picture(request, VIEWER_RGBA);
}

static void post_commands(viewer_request *request) {
    json_t *commands = json_loadb((const char *)request->body.items, request->body.count,
                                  JSON_DECODE_INT_AS_REAL, NULL);
    brume_error error;
    bool is_sent = json_is_array(commands) ||
                   brume_fail(&error, BRUME_ERROR_ARGUMENT, "expected a JSON list of commands");
    for (size_t index = 0; is_sent && index < json_array_size(commands); index++)
        is_sent = viewer_send(request->board, json_incref(json_array_get(commands, index)), &error);
    json_decref(commands);
    if (is_sent)
        answer_text(request, MHD_HTTP_NO_CONTENT, "");
    else
        answer_failure(request, &error);
}

static void begin_upload(viewer_request *request) {
    json_t *facts = viewer_news(request->board, &(uint64_t){0}, 0);
    const char *scene_path = brume_json_text(json_object_get(facts, "file"), "path");
    brume_error error;
    if (!scene_path)
        answer_text(request, MHD_HTTP_CONFLICT, "files can be added once the scene has loaded");
    else if (!viewer_upload_begin(&request->upload, scene_path, request->rest, &error))
        answer_failure(request, &error);
    json_decref(facts);
}

static void put_upload(viewer_request *request) {
    brume_error error;
    if (viewer_upload_finish(&request->upload, &error))
        answer_text(request, MHD_HTTP_CREATED, request->upload.path);
    else
        answer_failure(request, &error);
}

static const viewer_route routes[] = {
    {"GET", "news", false, get_news},       {"GET", "picture.jpg", false, get_jpeg},
    {"GET", "picture.png", false, get_png}, {"POST", "commands", false, post_commands},
    {"PUT", "uploads/", true, put_upload},  {"GET", "", true, get_file},
};

static const viewer_route *find_route(const char *method, const char *path) {
    for (const viewer_route *route = routes; route < routes + BRUME_COUNT(routes); route++)
        if (strcmp(method, route->method) == 0 &&
            strncmp(path, route->start, strlen(route->start) + !route->has_rest) == 0)
            return route;
    return NULL;
}

viewer_request *viewer_request_begin(viewer_board *board, struct MHD_Connection *connection,
                                     const char *method, const char *path) {
    viewer_request *request = brume_allocate(1, sizeof *request);
    *request = (viewer_request){
        .board = board, .connection = connection, .route = path ? find_route(method, path) : NULL};
    if (!path) {
        answer_text(request, MHD_HTTP_FORBIDDEN, "open the whole URL that brume view printed");
    } else if (!request->route) {
        answer_text(request, MHD_HTTP_NOT_FOUND, "there is no such route");
    } else {
        request->rest = brume_format("%s", path + strlen(request->route->start));
        if (request->route->answer == put_upload)
            begin_upload(request);
    }
    return request;
}

void viewer_request_receive(viewer_request *request, brume_bytes part) {
    brume_error error;
    if (request->response)
        return;
    if (request->upload.path) {
        if (!brume_draft_append(&request->upload.draft, part, &error))
            answer_failure(request, &error);
    } else if (request->body.count + part.size > MOST_COMMAND_BYTES) {
        answer_text(request, MHD_HTTP_CONTENT_TOO_LARGE, "commands may have 16 MiB at once");
    } else {
        brume_write_bytes(&request->body, part.data, part.size);
    }
}

void viewer_request_answer(viewer_request *request) {
    if (!request->response)
        request->route->answer(request);
}

void viewer_request_end(viewer_request *request) {
    if (request->response)
        MHD_destroy_response(request->response);
    viewer_upload_end(&request->upload);
    free(request->body.items);
    free(request->rest);
    free(request);
}

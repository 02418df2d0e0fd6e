#include "service/http/routes.h"

#include <stdio.h>

enum {
    MOST_NAME_BYTES = 200
};

extern const unsigned char brume_openapi_text[];

static void get_health(brume_exchange *exchange) {
    brume_answer_json(exchange, MHD_HTTP_OK, json_pack("{s:s}", "status", "ok"));
}

static void get_metrics(brume_exchange *exchange) {
    brume_answer_text(exchange, MHD_HTTP_OK, "text/plain; version=0.0.4",
                      brume_metrics_print(exchange->service));
}

static void get_description(brume_exchange *exchange) {
    brume_answer_text(exchange, MHD_HTTP_OK, "application/json",
                      brume_format("%s", (const char *)brume_openapi_text));
}

static const brume_route routes[] = {
    {"GET", "/v1/assets/*/*", .answer = brume_get_version},
    {"GET", "/v1/assets/*", .answer = brume_get_asset},
    {"PUT", "/v1/assets/*", brume_put_asset, .body = BRUME_BODY_UPLOAD},
    {"GET", "/v1/blobs/*", .answer = brume_get_blob},
    {"PUT", "/v1/blobs/*", brume_put_blob, .body = BRUME_BODY_UPLOAD},
    {"GET", "/v1/descriptors/*", .answer = brume_get_descriptor},
    {"PUT", "/v1/descriptors/*", brume_put_descriptor, .body = BRUME_BODY_UPLOAD},
    {"GET", "/v1/shapes/*", .answer = brume_get_shape},
    {"PUT", "/v1/shapes/*", brume_put_shape, .body = BRUME_BODY_UPLOAD},
    {"GET", "/v1/worlds/*", .answer = brume_get_world},
    {"PUT", "/v1/worlds/*", brume_put_world, .body = BRUME_BODY_TEXT},
    {"DELETE", "/v1/worlds/*", .answer = brume_delete_world},
    {"GET", "/v1/openapi.json", get_description, .is_open = true},
    {"GET", "/healthz", get_health, .is_open = true, .is_of_workers = true},
    {"GET", "/metrics", get_metrics, .is_of_workers = true},
};

static bool matches(const char *pattern, const char *path, brume_bytes *names) {
    for (; *pattern; pattern++) {
        const size_t length = *pattern == '*' ? strcspn(path, "/") : *pattern == *path;
        if (length == 0)
            return false;
        if (*pattern == '*')
            *names++ = (brume_bytes){path, length};
        path += length;
    }
    return !*path;
}

static bool is_good_name(const char *name, size_t length) {
    json_t *as_unicode = json_stringn(name, length);
    bool is_good = as_unicode && length <= MOST_NAME_BYTES && strcmp(name, ".") != 0 &&
                   strcmp(name, "..") != 0;
    json_decref(as_unicode);
    for (size_t index = 0; index < length; index++)
        is_good &= (unsigned char)name[index] >= ' ' && !strchr("/\\\x7f", name[index]);
    return is_good;
}

static bool take_names(brume_exchange *exchange, const brume_bytes *names) {
    for (size_t index = 0; index < BRUME_COUNT(exchange->names) && names[index].size; index++) {
        char *name = brume_format("%.*s", (int)names[index].size, (const char *)names[index].data);
        exchange->names[index] = name;
        if (!is_good_name(name, MHD_http_unescape(name))) {
            brume_answer_error(exchange, MHD_HTTP_BAD_REQUEST,
                               "a name is up to %d bytes of UTF-8, with no slash or control "
                               "character",
                               MOST_NAME_BYTES);
            return false;
        }
    }
    return true;
}

bool brume_route_find(brume_exchange *exchange, const char *method, const char *path) {
    char allowed[32] = "";
    for (const brume_route *route = routes; route < routes + BRUME_COUNT(routes); route++) {
        brume_bytes names[BRUME_COUNT(exchange->names)] = {0};
        if (!matches(route->path, path, names) ||
            (exchange->service->desc.is_worker && !route->is_of_workers))
            continue;
        if (strcmp(route->method, strcmp(method, "HEAD") == 0 ? "GET" : method) == 0) {
            exchange->route = route;
            return take_names(exchange, names);
        }
        const size_t length = strlen(allowed);
        snprintf(allowed + length, sizeof allowed - length, ", %s", route->method);
    }
    if (!*allowed) {
        brume_answer_error(exchange, MHD_HTTP_NOT_FOUND, "there is no such route");
        return false;
    }
    brume_answer_error(exchange, MHD_HTTP_METHOD_NOT_ALLOWED, "the route has no such method");
    brume_answer_header(exchange, "Allow", "HEAD%s", allowed);
    return false;
}

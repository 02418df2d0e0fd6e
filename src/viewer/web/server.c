#include "viewer/web/server.h"

#include "net/socket.h"
#include "viewer/web/encoders.h"
#include "viewer/web/routes.h"

#include <errno.h>
#include <sodium.h>
#include <unistd.h>

enum {
    TOKEN_BYTES = 16,
    TOKEN_LETTERS = 2 * TOKEN_BYTES,
    IDLE_SECONDS = 60,
    MOST_CONNECTIONS = 128
};

static const char LOOPBACK[] = "127.0.0.1";

struct viewer_server {
    viewer_board *board;
    struct MHD_Daemon *daemon;
    viewer_encoders *encoders;
    char token[TOKEN_LETTERS + 1];
    char *url;
};

/* What follows "/TOKEN/", or null. As a folder, the token is in every URL that the page names. */
static const char *pass_token(const viewer_server *server, const char *path) {
    const bool has_token = strlen(path) >= TOKEN_LETTERS + 2 && path[0] == '/' &&
                           sodium_memcmp(path + 1, server->token, TOKEN_LETTERS) == 0 &&
                           path[TOKEN_LETTERS + 1] == '/';
    return has_token ? path + TOKEN_LETTERS + 2 : NULL;
}

static enum MHD_Result send_answer(const viewer_request *request) {
    static const char *const headers[][2] = {
        {"Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'"},
        {"X-Content-Type-Options", "nosniff"},
        {"Referrer-Policy", "no-referrer"},
        {"Cache-Control", "no-store"},
    };
    for (size_t index = 0; index < BRUME_COUNT(headers); index++)
        MHD_add_response_header(request->response, headers[index][0], headers[index][1]);
    return MHD_queue_response(request->connection, request->status, request->response);
}

/* It is called with the headers, then with each part of the body, and then once more. */
static enum MHD_Result handle(void *user, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *data,
                              size_t *size, void **state) {
    (void)version;
    const viewer_server *server = user;
    viewer_request *request = *state;
    if (!request) {
        *state = request =
            viewer_request_begin(server->board, connection, method, pass_token(server, path));
        /* A stranger's body is not worth reading. Any other is read out, or its sender might not
         * see the answer. */
        return request->status == MHD_HTTP_FORBIDDEN ? send_answer(request) : MHD_YES;
    }
    if (*size) {
        viewer_request_receive(request, (brume_bytes){data, *size});
        *size = 0;
        return MHD_YES;
    }
    viewer_request_answer(request);
    return send_answer(request);
}

static void end(void *user, struct MHD_Connection *connection, void **state,
                enum MHD_RequestTerminationCode code) {
    (void)user, (void)connection, (void)code;
    if (*state)
        viewer_request_end(*state);
    *state = NULL;
}

viewer_server *viewer_server_start(viewer_board *board, uint16_t port, brume_error *error) {
    int listener;
    if (!brume_socket_bind(LOOPBACK, SOCK_STREAM, &port, &listener, error))
        return NULL;
    viewer_server *server = brume_allocate(1, sizeof *server);
    uint8_t secret[TOKEN_BYTES];
    randombytes_buf(secret, sizeof secret);
    sodium_bin2hex(server->token, sizeof server->token, secret, sizeof secret);
    server->board = board;
    server->url = brume_format("http://%s:%u/%s/", LOOPBACK, port, server->token);
    server->encoders = viewer_encoders_start(board);
    if (server->encoders)
        server->daemon = MHD_start_daemon(
            MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC, 0, NULL,
            NULL, handle, server, MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_NOTIFY_COMPLETED,
            end, NULL, MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
            MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (server->daemon)
        return server;
    brume_error_set(error, BRUME_ERROR_PROCESS, "cannot serve the page: %s", strerror(errno));
    close(listener);
    viewer_server_stop(server);
    return NULL;
}

const char *viewer_server_url(const viewer_server *server) {
    return server->url;
}

void viewer_server_stop(viewer_server *server) {
    viewer_board_close(server->board);
    if (server->daemon)
        MHD_stop_daemon(server->daemon);
    viewer_encoders_stop(server->encoders);
    free(server->url);
    free(server);
}

#include "service/http/server.h"

#include "base/jobs.h"
#include "net/socket.h"
#include "service/http/gate.h"
#include "service/http/routes.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

enum {
    MOST_TEXT_BYTES = 768 << 10,
    /* A client that is still sending may never see the answer, so this much is read in vain. */
    MOST_DRAINED_BYTES = 64 << 20,
    IDLE_SECONDS = 30,
    STOP_SECONDS = 5,
    STACK_BYTES = 1 << 20,
    CONNECTION_BYTES = 32 << 10
};

struct brume_server {
    brume_service *service;
    struct MHD_Daemon *daemon;
    brume_gate *gate;
    uint16_t port;
    atomic_uint request_count;
};

static bool check_size(brume_exchange *exchange, uint64_t bytes) {
    const brume_body_kind body = exchange->route->body;
    const uint64_t most_bytes =
        body == BRUME_BODY_UPLOAD ? exchange->service->desc.upload_bytes : MOST_TEXT_BYTES;
    if (bytes > most_bytes)
        brume_answer_error(exchange, MHD_HTTP_CONTENT_TOO_LARGE,
                           "the body is over the limit of %" PRIu64 " bytes", most_bytes);
    return bytes <= most_bytes;
}

static uint64_t declared_bytes(const brume_exchange *exchange) {
    const char *length = brume_exchange_header(exchange, "Content-Length");
    return length ? strtoull(length, NULL, 10) : 0;
}

static void begin(struct brume_server *server, brume_exchange *exchange, const char *method,
                  const char *path) {
    brume_error error;
    if (brume_gate_check_rate(server->gate, exchange) && brume_route_find(exchange, method, path) &&
        brume_gate_check_token(exchange) && check_size(exchange, declared_bytes(exchange)) &&
        exchange->route->body == BRUME_BODY_UPLOAD &&
        !brume_scratch_begin(&server->service->disk, &exchange->upload, &error))
        brume_answer_failure(exchange, &error);
}

/* False once enough has been read in vain. */
static bool receive(brume_exchange *exchange, brume_bytes bytes) {
    exchange->service->metrics.counters[BRUME_COUNTER_BYTES_RECEIVED] += bytes.size;
    exchange->body_bytes += bytes.size;
    if (exchange->response)
        return exchange->body_bytes <= MOST_DRAINED_BYTES;
    brume_error error;
    if (check_size(exchange, exchange->body_bytes)) {
        if (exchange->route->body != BRUME_BODY_UPLOAD)
            brume_write_bytes(&exchange->text, bytes.data, bytes.size);
        else if (!brume_scratch_append(&exchange->upload, bytes, &error))
            brume_answer_failure(exchange, &error);
    }
    if (exchange->response) {
        brume_scratch_end(&exchange->upload);
        exchange->body_bytes = 0;
    }
    return true;
}

static void answer(brume_exchange *exchange) {
    brume_error error;
    if (exchange->route->body != BRUME_BODY_NONE && exchange->body_bytes == 0)
        brume_answer_error(exchange, MHD_HTTP_BAD_REQUEST, "the body is empty");
    else if (exchange->route->body == BRUME_BODY_UPLOAD &&
             !brume_scratch_hash(&exchange->upload, &exchange->upload_hash, &error))
        brume_answer_failure(exchange, &error);
    else
        exchange->route->answer(exchange);
}

static enum MHD_Result send_answer(brume_exchange *exchange) {
    exchange->service->metrics.answers[exchange->status]++;
    MHD_add_response_header(exchange->response, "X-Content-Type-Options", "nosniff");
    return MHD_queue_response(exchange->connection, exchange->status, exchange->response);
}

/* It is called with the headers, then with each part of the body, and then once more. */
static enum MHD_Result handle(void *user, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *data,
                              size_t *size, void **state) {
    (void)version;
    struct brume_server *server = user;
    brume_exchange *exchange = *state;
    if (!exchange) {
        *state = exchange = brume_allocate(1, sizeof *exchange);
        *exchange = (brume_exchange){.service = server->service, .connection = connection};
        server->request_count++;
        begin(server, exchange, method, path);
        const bool skips_body =
            exchange->response && (brume_exchange_header(exchange, "Expect") ||
                                   declared_bytes(exchange) > MOST_DRAINED_BYTES);
        return skips_body ? send_answer(exchange) : MHD_YES;
    }
    if (*size) {
        const bool goes_on = receive(exchange, (brume_bytes){data, *size});
        *size = 0;
        return goes_on ? MHD_YES : MHD_NO;
    }
    if (!exchange->response)
        answer(exchange);
    return send_answer(exchange);
}

static void end(void *user, struct MHD_Connection *connection, void **state,
                enum MHD_RequestTerminationCode code) {
    (void)connection, (void)code;
    brume_exchange *exchange = *state;
    if (!exchange)
        return;
    if (exchange->response)
        MHD_destroy_response(exchange->response);
    brume_scratch_end(&exchange->upload);
    for (size_t index = 0; index < BRUME_COUNT(exchange->names); index++)
        free(exchange->names[index]);
    free(exchange->text.items);
    free(exchange);
    *state = NULL;
    ((struct brume_server *)user)->request_count--;
}

static void count_connection(void *user, struct MHD_Connection *connection, void **state,
                             enum MHD_ConnectionNotificationCode code) {
    (void)connection, (void)state;
    ((brume_service *)user)->metrics.connection_count +=
        code == MHD_CONNECTION_NOTIFY_STARTED ? 1 : -1;
}

/* Paths are decoded once they are split, since "%2F" is no separator. */
static size_t decode_query(void *user, struct MHD_Connection *connection, char *text) {
    (void)user, (void)connection;
    return *text == '/' ? strlen(text) : MHD_http_unescape(text);
}

bool brume_server_start(brume_service *service, brume_error *error) {
    struct brume_server *server = service->server = brume_allocate(1, sizeof *server);
    server->service = service;
    server->gate = brume_gate_create();
    server->port = service->desc.port;
    int listener;
    if (!brume_socket_bind(service->desc.address, SOCK_STREAM, &server->port, &listener, error))
        return false;
    server->daemon = MHD_start_daemon(
        MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC, 0, NULL, NULL,
        handle, server, MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_NOTIFY_COMPLETED, end,
        server, MHD_OPTION_NOTIFY_CONNECTION, count_connection, service,
        MHD_OPTION_UNESCAPE_CALLBACK, decode_query, NULL, MHD_OPTION_CONNECTION_LIMIT,
        service->desc.connection_count, MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
        MHD_OPTION_THREAD_STACK_SIZE, (size_t)STACK_BYTES, MHD_OPTION_CONNECTION_MEMORY_LIMIT,
        (size_t)CONNECTION_BYTES, MHD_OPTION_END);
    return server->daemon ||
           brume_fail(error, BRUME_ERROR_PROCESS, "cannot serve: %s", strerror(errno));
}

uint16_t brume_server_port(const struct brume_server *server) {
    return server->port;
}

void brume_server_stop(struct brume_server *server) {
    if (!server)
        return;
    if (server->daemon) {
        const MHD_socket listener = MHD_quiesce_daemon(server->daemon);
        shutdown(listener, SHUT_RDWR);
        const double deadline = brume_clock_seconds() + STOP_SECONDS;
        while (server->request_count && brume_clock_seconds() < deadline)
            usleep(10 * 1000);
        MHD_stop_daemon(server->daemon);
        close(listener);
    }
    free(server->gate);
    free(server);
}

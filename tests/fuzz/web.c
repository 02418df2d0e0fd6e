#include "fuzz/web.h"

#include "net/socket.h"
#include "support/support.h"

#include <fcntl.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <unistd.h>

typedef size_t unescape_function(void *user, struct MHD_Connection *connection, char *text);

static struct MHD_Daemon {
    MHD_AccessHandlerCallback handle;
    MHD_RequestCompletedCallback end;
    unescape_function *unescape;
    void *handle_user, *end_user;
    int listener;
} server;

typedef struct named_value {
    enum MHD_ValueKind kind;
    const char *name, *text;
} named_value;

struct MHD_Connection {
    BRUME_ARRAY(named_value) values;
    unsigned status;
};

bool brume_socket_bind(const char *host, int type, uint16_t *port, int *result,
                       brume_error *error) {
    (void)host, (void)type, (void)port, (void)error;
    *result = open("/dev/null", O_RDONLY | O_CLOEXEC);
    return true;
}

bool brume_socket_connect(const char *host, uint16_t port, int *result, brume_error *error) {
    (void)port, (void)result;
    return brume_fail(error, BRUME_ERROR_NETWORK, "%s: there is no network here", host);
}

static void take_option(enum MHD_OPTION option, va_list *options) {
    if (option == MHD_OPTION_NOTIFY_COMPLETED) {
        server.end = va_arg(*options, MHD_RequestCompletedCallback);
        server.end_user = va_arg(*options, void *);
    } else if (option == MHD_OPTION_UNESCAPE_CALLBACK) {
        server.unescape = va_arg(*options, unescape_function *);
        (void)va_arg(*options, void *);
    } else if (option == MHD_OPTION_NOTIFY_CONNECTION) {
        (void)va_arg(*options, MHD_NotifyConnectionCallback);
        (void)va_arg(*options, void *);
    } else if (option == MHD_OPTION_THREAD_STACK_SIZE ||
               option == MHD_OPTION_CONNECTION_MEMORY_LIMIT) {
        (void)va_arg(*options, size_t);
    } else {
        const int number = va_arg(*options, int);
        server.listener = option == MHD_OPTION_LISTEN_SOCKET ? number : server.listener;
    }
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the header's are not ours. */
struct MHD_Daemon *MHD_start_daemon(unsigned flags, uint16_t port, MHD_AcceptPolicyCallback policy,
                                    void *policy_user, MHD_AccessHandlerCallback handle, void *user,
                                    ...) {
    (void)flags, (void)port, (void)policy, (void)policy_user;
    server = (struct MHD_Daemon){.handle = handle, .handle_user = user};
    va_list options;
    va_start(options, user);
    for (int option; (option = va_arg(options, int)) != MHD_OPTION_END;)
        take_option(option, &options);
    va_end(options);
    return &server;
}

MHD_socket MHD_quiesce_daemon(struct MHD_Daemon *daemon) {
    const int listener = daemon->listener;
    daemon->listener = -1;
    return listener;
}

void MHD_stop_daemon(struct MHD_Daemon *daemon) {
    if (daemon->listener >= 0)
        close(daemon->listener);
}

const char *MHD_lookup_connection_value(struct MHD_Connection *connection, enum MHD_ValueKind kind,
                                        const char *name) {
    for (size_t index = 0; index < connection->values.count; index++) {
        const named_value *value = &connection->values.items[index];
        if (value->kind == kind && strcasecmp(value->name, name) == 0)
            return value->text;
    }
    return NULL;
}

int MHD_get_connection_values(struct MHD_Connection *connection, enum MHD_ValueKind kind,
                              MHD_KeyValueIterator take, void *user) {
    int count = 0;
    for (size_t index = 0; index < connection->values.count; index++) {
        const named_value *value = &connection->values.items[index];
        if (value->kind == kind)
            count += take(user, kind, value->name, value->text) == MHD_YES;
    }
    return count;
}

const union MHD_ConnectionInfo *MHD_get_connection_info(struct MHD_Connection *connection,
                                                        enum MHD_ConnectionInfoType type, ...) {
    (void)connection;
    assert_int_equal(type, MHD_CONNECTION_INFO_CLIENT_ADDRESS);
    static struct sockaddr_in client = {.sin_family = AF_INET};
    static const union MHD_ConnectionInfo information = {.client_addr = (struct sockaddr *)&client};
    client.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    return &information;
}

enum MHD_Result MHD_queue_response(struct MHD_Connection *connection, unsigned status,
                                   struct MHD_Response *response) {
    assert_non_null(response);
    assert_in_range(status, MHD_HTTP_OK, MHD_HTTP_INSUFFICIENT_STORAGE);
    connection->status = status;
    return MHD_YES;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

static brume_bytes take_until(brume_bytes *rest, const char *mark) {
    if (rest->size == 0)
        return (brume_bytes){"", 0};
    const char *start = rest->data, *end = memmem(start, rest->size, mark, strlen(mark));
    const size_t size = end ? (size_t)(end - start) : rest->size;
    const size_t taken = size + (end ? strlen(mark) : 0);
    *rest = (brume_bytes){start + taken, rest->size - taken};
    return (brume_bytes){start, size};
}

brume_bytes fuzz_web_next(brume_bytes *requests) {
    return take_until(requests, FUZZ_REQUEST_END);
}

static char *unescape(char *text) {
    if (text && server.unescape)
        server.unescape(NULL, NULL, text);
    else if (text)
        MHD_http_unescape(text);
    return text;
}

static void take_values(struct MHD_Connection *connection, char *query, char *headers) {
    while (query) {
        char *text = strsep(&query, "&"), *name = strsep(&text, "=");
        brume_array_push(&connection->values,
                         (named_value){MHD_GET_ARGUMENT_KIND, unescape(name), unescape(text)});
    }
    while (headers) {
        char *text = strsep(&headers, "\n"), *name = strsep(&text, ":");
        if (text)
            brume_array_push(&connection->values,
                             (named_value){MHD_HEADER_KIND, name, text + strspn(text, " ")});
    }
}

/* The body comes in two parts, as it may from a network. */
static void converse(struct MHD_Connection *connection, const char *method, const char *path,
                     brume_bytes body) {
    void *state = NULL;
    const size_t sizes[] = {0, body.size / 2, body.size - body.size / 2, 0};
    const char *next = body.data;
    for (size_t call = 0; call < BRUME_COUNT(sizes) && !connection->status; next += sizes[call++]) {
        size_t size = sizes[call];
        if ((size || call == 0 || call + 1 == BRUME_COUNT(sizes)) &&
            server.handle(server.handle_user, connection, path, method, "HTTP/1.1", next, &size,
                          &state) == MHD_NO)
            break;
    }
    server.end(server.end_user, connection, &state, MHD_REQUEST_TERMINATED_COMPLETED_OK);
}

unsigned fuzz_web_ask(brume_bytes request) {
    const brume_bytes head = take_until(&request, "\n\n");
    char *text = brume_format("%.*s", (int)head.size, (const char *)head.data), *headers = text;
    char *query = strsep(&headers, "\n");
    const char *method = strsep(&query, " ");
    char *path = strsep(&query, "?");
    struct MHD_Connection connection = {0};
    take_values(&connection, query, headers);
    if (path)
        converse(&connection, method, unescape(path), request);
    free(connection.values.items);
    free(text);
    return connection.status;
}

void fuzz_web_fill(brume_writer *text, const char *name, const char *value) {
    const uint8_t *found =
        text->count ? memmem(text->items, text->count, name, strlen(name)) : NULL;
    if (!found)
        return;
    const size_t start = found - text->items, end = start + strlen(name);
    brume_writer filled = {0};
    brume_write_bytes(&filled, text->items, start);
    brume_write_bytes(&filled, value, strlen(value));
    brume_write_bytes(&filled, text->items + end, text->count - end);
    free(text->items);
    *text = filled;
}

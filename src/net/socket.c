#include "net/socket.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* A guest may take a second over a frame, and what comes meanwhile waits here. */
enum {
    RECEIVE_BUFFER_BYTES = 1 << 20
};

typedef bool place_function(int descriptor, const struct addrinfo *place);

static bool bind_to(int descriptor, const struct addrinfo *place) {
    const int is_stream = place->ai_socktype == SOCK_STREAM;
    return setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &is_stream, sizeof is_stream) == 0 &&
           bind(descriptor, place->ai_addr, place->ai_addrlen) == 0 &&
           (!is_stream || listen(descriptor, SOMAXCONN) == 0);
}

static bool connect_to(int descriptor, const struct addrinfo *place) {
    setsockopt(descriptor, SOL_SOCKET, SO_RCVBUF, &(int){RECEIVE_BUFFER_BYTES}, sizeof(int));
    return connect(descriptor, place->ai_addr, place->ai_addrlen) == 0;
}

/* Datagrams cannot tell which of a name's addresses answers, so both ends prefer IPv4. */
static const struct addrinfo *choose_place(const struct addrinfo *places) {
    const struct addrinfo *place = places;
    while (place && place->ai_family != AF_INET)
        place = place->ai_next;
    return place ? place : places;
}

static bool open_socket(const char *host, uint16_t port, int type, place_function *attach,
                        int *result, brume_error *error) {
    char digits[8];
    snprintf(digits, sizeof digits, "%u", port);
    struct addrinfo *places;
    const int code = getaddrinfo(host, digits, &(struct addrinfo){.ai_socktype = type}, &places);
    *result = -1;
    if (code != 0)
        return brume_fail(error, BRUME_ERROR_NETWORK, "%s: %s", host, gai_strerror(code));
    const struct addrinfo *place = choose_place(places);
    const int descriptor = socket(place->ai_family, type | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (descriptor >= 0 && attach(descriptor, place))
        *result = descriptor;
    else
        brume_error_set(error, BRUME_ERROR_NETWORK, "%s, port %u: %s", host, port, strerror(errno));
    if (descriptor != *result)
        close(descriptor);
    freeaddrinfo(places);
    return *result >= 0;
}

bool brume_socket_bind(const char *host, int type, uint16_t *port, int *result,
                       brume_error *error) {
    if (!open_socket(host, *port, type, bind_to, result, error))
        return false;
    /* Both versions have the port in the same place. */
    struct sockaddr_in6 bound = {0};
    getsockname(*result, (struct sockaddr *)&bound, &(socklen_t){sizeof bound});
    *port = ntohs(bound.sin6_port);
    return true;
}

bool brume_socket_connect(const char *host, uint16_t port, int *result, brume_error *error) {
    return open_socket(host, port, SOCK_DGRAM, connect_to, result, error);
}

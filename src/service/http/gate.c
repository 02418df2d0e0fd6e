#include "service/http/gate.h"

#include "base/jobs.h"

#include <math.h>
#include <netinet/in.h>
#include <sodium.h>
#include <strings.h>

enum {
    BUCKET_COUNT = 1 << 16,
    DEFAULT_REQUESTS_PER_SECOND = 1000,
    BURST_SECONDS = 2,
    NETWORK_BYTES = 8 /* of an IPv6 address. One machine may have all the rest */
};

/* Addresses share buckets by a hash whose key nobody knows, so the memory is fixed. */
struct brume_gate {
    pthread_mutex_t mutex;
    uint8_t key[crypto_shorthash_KEYBYTES];
    double paid_seconds[BUCKET_COUNT]; /* when each will have earned all that it has asked */
};

brume_gate *brume_gate_create(void) {
    brume_gate *gate = brume_allocate(1, sizeof *gate);
    pthread_mutex_init(&gate->mutex, NULL);
    crypto_shorthash_keygen(gate->key);
    return gate;
}

static brume_bytes identify(const brume_exchange *exchange, bool *is_loopback) {
    const void *address =
        MHD_get_connection_info(exchange->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
            ->client_addr;
    const uint8_t *version4 = (const uint8_t *)&((const struct sockaddr_in *)address)->sin_addr;
    if (((const struct sockaddr *)address)->sa_family == AF_INET6) {
        const struct in6_addr *version6 = &((const struct sockaddr_in6 *)address)->sin6_addr;
        *is_loopback = IN6_IS_ADDR_LOOPBACK(version6);
        if (!IN6_IS_ADDR_V4MAPPED(version6))
            return (brume_bytes){version6, NETWORK_BYTES};
        version4 = version6->s6_addr + sizeof *version6 - sizeof(struct in_addr);
    }
    *is_loopback = version4[0] == IN_LOOPBACKNET;
    return (brume_bytes){version4, sizeof(struct in_addr)};
}

bool brume_gate_check_rate(brume_gate *gate, brume_exchange *exchange) {
    bool is_loopback;
    const brume_bytes client = identify(exchange, &is_loopback);
    const uint32_t chosen = exchange->service->desc.requests_per_second;
    if (is_loopback && !chosen)
        return true;
    const uint32_t rate = chosen ? chosen : DEFAULT_REQUESTS_PER_SECOND;
    uint64_t hash;
    crypto_shorthash((uint8_t *)&hash, client.data, client.size, gate->key);
    const double now = brume_clock_seconds();
    pthread_mutex_lock(&gate->mutex);
    double *paid_seconds = &gate->paid_seconds[hash % BUCKET_COUNT];
    const bool may_ask = *paid_seconds < now + BURST_SECONDS;
    if (may_ask)
        *paid_seconds = fmax(*paid_seconds, now) + 1.0 / rate;
    pthread_mutex_unlock(&gate->mutex);
    if (!may_ask)
        brume_answer_error(exchange, MHD_HTTP_TOO_MANY_REQUESTS,
                           "the limit is %u requests a second", rate);
    return may_ask;
}

/* Hashes are compared, so the time that it takes tells nothing of the token. */
static bool has_token(const brume_exchange *exchange, const char *token) {
    static const char scheme[] = "Bearer ";
    const char *header = brume_exchange_header(exchange, "Authorization");
    if (!header || strncasecmp(header, scheme, strlen(scheme)) != 0)
        return false;
    const brume_hash given = brume_hash_string(header + strlen(scheme));
    const brume_hash wanted = brume_hash_string(token);
    return sodium_memcmp(&given, &wanted, sizeof given) == 0;
}

bool brume_gate_check_token(brume_exchange *exchange) {
    const brume_service_desc *desc = &exchange->service->desc;
    const bool is_read = strcmp(exchange->route->method, "GET") == 0;
    if (exchange->route->is_open || (is_read && !desc->is_private) ||
        (desc->token && has_token(exchange, desc->token)))
        return true;
    if (!desc->token) {
        brume_answer_error(exchange, MHD_HTTP_FORBIDDEN,
                           "the service was started without BRUME_TOKEN, so it takes no writes");
        return false;
    }
    brume_answer_error(exchange, MHD_HTTP_UNAUTHORIZED, "this needs the service's token");
    brume_answer_header(exchange, "WWW-Authenticate", "Bearer");
    return false;
}

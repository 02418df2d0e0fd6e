#include "net/live/host.h"

#include "api/context.h"
#include "net/link.h"
#include "net/live/announcer.h"
#include "net/live/schedule.h"
#include "net/socket.h"

#include <math.h>
#include <netinet/in.h>
#include <unistd.h>

enum {
    DEFAULT_BITS_PER_SECOND = 1000 * 1000,
    LEAST_BITS_PER_SECOND = 64 * 1000,
    DEFAULT_GUEST_COUNT = 64,
    COOKIE_SECONDS = 30, /* one is good for this period and the next */
    SILENCE_SECONDS = 5,
    MOST_REQUESTS_PER_UPDATE = 4096,
    FASTEST_RATE = 16 /* anything faster is a jump in the scene's time */
};

/* Large enough for either version, and zero past its end. */
typedef struct address {
    struct sockaddr_in6 place;
    socklen_t size;
} address;

typedef struct session {
    brume_host *host;
    brume_key guest;
    brume_session_keys keys;
    address address;
    uint64_t sequence; /* of its latest request */
    double heard_seconds;
    brume_wish wish;
    brume_schedule schedule;
} session;

struct brume_host {
    brume_context *context;
    brume_host_desc desc; /* without its texts */
    int socket;
    brume_key public_key, secret_key, ticket, cookie_key;
    brume_census *census;
    brume_census_list list;
    brume_announcer *announcer;
    BRUME_ARRAY(session) sessions;
    /* Its sequence counts the packets to all guests, so a session that is made anew with the same
     * keys never repeats a nonce. */
    brume_snapshot_head head;
    double clock_seconds;
    uint64_t sent_bytes;
};

static bool check_desc(const brume_host_desc *desc, const char *service, brume_error *error) {
    if (!service)
        return brume_fail(error, BRUME_ERROR_ARGUMENT,
                          "%s: a world's URL is like http://HOST:PORT/v1/worlds/NAME", desc->url);
    if (desc->port > UINT16_MAX)
        return brume_fail(error, BRUME_ERROR_ARGUMENT, "there is no port %u", desc->port);
    return !desc->bits_per_second || desc->bits_per_second >= LEAST_BITS_PER_SECOND ||
           brume_fail(error, BRUME_ERROR_ARGUMENT, "a guest needs %d bits a second or more, not %u",
                      LEAST_BITS_PER_SECOND, desc->bits_per_second);
}

static brume_host *create(brume_context *context, const brume_host_desc *desc, const char *service,
                          int socket, uint16_t port) {
    brume_host *host = brume_allocate(1, sizeof *host);
    host->context = context;
    host->desc = (brume_host_desc){
        .port = port,
        .bits_per_second = desc->bits_per_second ? desc->bits_per_second : DEFAULT_BITS_PER_SECOND,
        .most_guests = desc->most_guests ? desc->most_guests : DEFAULT_GUEST_COUNT,
    };
    host->socket = socket;
    crypto_kx_keypair(host->public_key.bytes, host->secret_key.bytes);
    randombytes_buf(&host->ticket, sizeof host->ticket);
    randombytes_buf(&host->cookie_key, sizeof host->cookie_key);
    host->census = brume_census_create(context->world);
    const brume_announcement announcement = {.port = port,
                                             .host = desc->public_address,
                                             .public_key = host->public_key,
                                             .ticket = host->ticket};
    host->announcer = brume_announcer_create(service, desc, &announcement, &context->log);
    return host;
}

brume_host *brume_host_open(brume_context *context, const brume_host_desc *desc,
                            brume_error *error) {
    if (sodium_init() < 0)
        abort();
    char *service = brume_url_service(desc->url, "/v1/worlds/");
    uint16_t port = (uint16_t)desc->port;
    int socket;
    brume_host *host = check_desc(desc, service, error) &&
                               brume_socket_bind(desc->address ? desc->address : "127.0.0.1",
                                                 SOCK_DGRAM, &port, &socket, error)
                           ? create(context, desc, service, socket, port)
                           : NULL;
    free(service);
    return host;
}

void brume_host_close(brume_host *host) {
    for (size_t index = 0; index < host->sessions.count; index++)
        brume_schedule_free(&host->sessions.items[index].schedule);
    free(host->sessions.items);
    brume_announcer_destroy(host->announcer);
    brume_census_destroy(host->census);
    close(host->socket);
    free(host);
}

brume_context *brume_host_context(const brume_host *host) {
    return host->context;
}

/* One that the system cannot take is as good as lost. */
static void send_packet(brume_host *host, const brume_packet *packet, const address *to) {
    sendto(host->socket, packet->bytes, packet->size, 0, (const struct sockaddr *)&to->place,
           to->size);
    host->sent_bytes += packet->size + BRUME_IP_BYTES;
}

/* Only who can receive at an address learns its cookie, and the host need remember nothing. */
static brume_cookie make_cookie(const brume_host *host, const address *from, const brume_key *guest,
                                int periods_ago) {
    const brume_cookie parts[] = {
        brume_wire_sign(&host->cookie_key, (brume_bytes){&from->place, from->size}),
        brume_wire_sign(&host->cookie_key, BRUME_BYTES(*guest)),
        brume_wire_sign(
            &host->cookie_key,
            BRUME_BYTES((double){floor(host->clock_seconds / COOKIE_SECONDS) - periods_ago})),
    };
    return brume_wire_sign(&host->cookie_key, BRUME_BYTES(parts));
}

/* An old cookie is still good, but is answered with the new one. */
static bool check_cookie(brume_host *host, const brume_request_head *head, const address *from) {
    const brume_cookie current = make_cookie(host, from, &head->guest, 0);
    if (crypto_verify_16(current.bytes, head->cookie.bytes) == 0)
        return true;
    const brume_cookie last = make_cookie(host, from, &head->guest, 1);
    const brume_packet challenge = brume_challenge_seal(head, current, &host->ticket);
    send_packet(host, &challenge, from);
    return crypto_verify_16(last.bytes, head->cookie.bytes) == 0;
}

static session *find_session(const brume_host *host, const brume_key *guest) {
    for (size_t index = 0; index < host->sessions.count; index++)
        if (memcmp(&host->sessions.items[index].guest, guest, sizeof *guest) == 0)
            return &host->sessions.items[index];
    return NULL;
}

static void take_request(brume_host *host, const brume_packet *packet, const address *from) {
    brume_request_head head;
    if (!brume_request_check(packet, &host->ticket, &head))
        return;
    session *known = find_session(host, &head.guest);
    /* A challenge counts against the budget too. */
    const uint64_t sent_bytes = host->sent_bytes;
    const bool has_cookie = check_cookie(host, &head, from);
    if (known && has_cookie)
        known->schedule.credit_bytes -= (double)(host->sent_bytes - sent_bytes);
    if (!has_cookie || (!known && host->sessions.count >= host->desc.most_guests))
        return;
    session heard = known ? *known : (session){host, .guest = head.guest};
    if ((!known && crypto_kx_server_session_keys(heard.keys.receiving.bytes,
                                                 heard.keys.sending.bytes, host->public_key.bytes,
                                                 host->secret_key.bytes, head.guest.bytes) != 0) ||
        head.sequence <= heard.sequence ||
        !brume_request_open(packet, &head, &heard.keys.receiving, &heard.wish))
        return;
    heard.address = *from;
    heard.sequence = head.sequence;
    heard.heard_seconds = host->clock_seconds;
    heard.schedule.budget_bytes_per_second = host->desc.bits_per_second / 8.0;
    if (known)
        *known = heard;
    else
        brume_array_push(&host->sessions, heard);
}

static void take_requests(brume_host *host) {
    for (int count = 0; count < MOST_REQUESTS_PER_UPDATE; count++) {
        brume_packet packet;
        address from = {.size = sizeof from.place};
        const ssize_t size = recvfrom(host->socket, packet.bytes, sizeof packet.bytes, 0,
                                      (struct sockaddr *)&from.place, &from.size);
        if (size < 0)
            return;
        packet.size = (size_t)size;
        take_request(host, &packet, &from);
    }
}

static void send_snapshot(void *user, brume_bytes body) {
    const session *to = user;
    brume_host *host = to->host;
    host->head.sequence++;
    host->head.settled_id = to->schedule.settled_id;
    const brume_packet packet = brume_snapshot_seal(&host->head, body, &to->keys.sending);
    send_packet(host, &packet, &to->address);
}

static void serve_sessions(brume_host *host) {
    size_t kept = 0;
    for (size_t index = 0; index < host->sessions.count; index++) {
        session *guest = &host->sessions.items[index];
        if (guest->wish.is_leaving ||
            host->clock_seconds - guest->heard_seconds > SILENCE_SECONDS) {
            brume_schedule_free(&guest->schedule);
            continue;
        }
        brume_schedule_update(&guest->schedule, host->list, &guest->wish, host->clock_seconds,
                              send_snapshot, guest);
        host->sessions.items[kept++] = *guest;
    }
    host->sessions.count = kept;
}

bool brume_host_advance(brume_host *host, double clock_seconds, brume_error *error) {
    host->list = brume_census_update(host->census);
    const double rate =
        (host->list.seconds - host->head.seconds) / (clock_seconds - host->clock_seconds);
    host->head.rate = fabs(rate) <= FASTEST_RATE ? (float)rate : 0;
    host->head.seconds = host->list.seconds;
    host->clock_seconds = clock_seconds;
    const bool is_welcome =
        brume_announcer_update(host->announcer, host->census, host->list, clock_seconds, error);
    host->head.revision = (uint32_t)brume_announcer_revision(host->announcer);
    take_requests(host);
    serve_sessions(host);
    return is_welcome;
}

brume_host_info brume_host_measure(const brume_host *host) {
    return (brume_host_info){
        .sent_bytes = host->sent_bytes,
        .port = host->desc.port,
        .guest_count = (uint32_t)host->sessions.count,
        .replica_count = (uint32_t)host->list.count,
        .is_announced =
            host->list.tick && brume_announcer_revision(host->announcer) == host->list.revision,
    };
}

#include "net/live/guest.h"

#include "api/context.h"
#include "net/client/client.h"
#include "net/errand.h"
#include "net/live/cast.h"
#include "net/live/reader.h"

#include <errno.h>
#include <math.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    MOST_PACKETS_PER_UPDATE = 8192,
    SILENCE_SECONDS = 2, /* after which the host may have been replaced */
    TIME_JUMP_SECONDS = 1
};

static const double REQUEST_SECONDS = 0.1, TIME_SLEW_SECONDS = 0.5;

/* All that goes with one run of a host. */
typedef struct membership {
    int socket;
    brume_announcement announcement;
    brume_request_head request;
    brume_session_keys keys;
    brume_snapshot_head latest;
    uint32_t settled_id;
    double request_seconds; /* when the next is due */
} membership;

struct brume_guest {
    brume_context *context;
    brume_world_reader reader; /* the errand's while that is out */
    brume_errand errand;
    double reading_seconds; /* before which it does not read again */
    bool has_warned;

    membership member;
    brume_wish wish;
    brume_cast cast;
    bool has_clock;
    double clock_seconds, heard_seconds, scene_seconds;
    uint64_t received_bytes;
};

static void send_request(brume_guest *guest) {
    membership *member = &guest->member;
    member->request.sequence++;
    member->request_seconds = guest->clock_seconds + REQUEST_SECONDS;
    const brume_packet packet = brume_request_seal(
        &member->request, &guest->wish, &member->keys.sending, &member->announcement.ticket);
    send(member->socket, packet.bytes, packet.size, 0);
}

/* Ids mean nothing from one run of a host to the next. */
static void join(brume_guest *guest) {
    membership *member = &guest->member;
    if (member->socket >= 0)
        close(member->socket);
    brume_cast_clear(&guest->cast);
    *member = (membership){guest->reader.socket, guest->reader.announcement,
                           .request_seconds = -INFINITY};
    guest->reader.socket = -1;
    brume_key secret;
    crypto_kx_keypair(member->request.guest.bytes, secret.bytes);
    /* With a key that no host could have, it just never hears anything. */
    if (crypto_kx_client_session_keys(member->keys.receiving.bytes, member->keys.sending.bytes,
                                      member->request.guest.bytes, secret.bytes,
                                      member->announcement.public_key.bytes) != 0)
        randombytes_buf(&member->keys, sizeof member->keys);
}

static void take_reading(brume_guest *guest) {
    if (guest->reader.socket >= 0)
        join(guest);
    const brume_replicas replicas = guest->reader.replicas;
    guest->reader.replicas = (brume_replicas){0};
    guest->member.announcement = guest->reader.announcement;
    guest->member.request_seconds = -INFINITY;
    guest->wish.known_id = replicas.count ? replicas.items[replicas.count - 1].head.id : 0;
    brume_cast_follow(&guest->cast, replicas, &guest->wish, guest->clock_seconds);
}

static brume_guest *create(brume_context *context, const brume_guest_desc *desc,
                           const char *service) {
    brume_guest *guest = brume_allocate(1, sizeof *guest);
    char *blobs_url = brume_format("%s/v1/blobs/", service);
    guest->context = context;
    guest->reader = (brume_world_reader){
        .link = brume_link_open(service, desc->token),
        .url = brume_format("%s", desc->url),
        .address = desc->address ? brume_format("%s", desc->address) : NULL,
        .port = (uint16_t)desc->port,
        .socket = -1,
    };
    guest->member.socket = -1;
    guest->cast =
        (brume_cast){brume_mirror_create(context->world, blobs_url), .log = &context->log};
    free(blobs_url);
    return guest;
}

brume_guest *brume_guest_open(brume_context *context, const brume_guest_desc *desc,
                              brume_error *error) {
    if (sodium_init() < 0)
        abort();
    char *service = brume_url_service(desc->url, "/v1/worlds/");
    if (!service || desc->port > UINT16_MAX) {
        brume_error_set(error, BRUME_ERROR_ARGUMENT, "%s: %s", desc->url,
                        service ? "there is no such port"
                                : "a world's URL is like http://HOST:PORT/v1/worlds/NAME");
        free(service);
        return NULL;
    }
    brume_guest *guest = create(context, desc, service);
    if (brume_world_reader_run(&guest->reader, NULL, error)) {
        brume_client_attach(context->world,
                            &(brume_net_desc){.service = service, .token = desc->token});
        take_reading(guest);
    } else {
        brume_guest_close(guest);
        guest = NULL;
    }
    free(service);
    return guest;
}

void brume_guest_close(brume_guest *guest) {
    brume_errand_recall(&guest->errand);
    if (guest->member.socket >= 0) {
        guest->wish.is_leaving = true;
        send_request(guest);
        close(guest->member.socket);
    }
    brume_cast_clear(&guest->cast);
    brume_mirror_destroy(guest->cast.mirror);
    brume_world_reader_free(&guest->reader);
    free(guest);
}

brume_context *brume_guest_context(const brume_guest *guest) {
    return guest->context;
}

static void take_packet(brume_guest *guest, brume_packet *packet) {
    membership *member = &guest->member;
    brume_snapshot_head head;
    brume_bits body;
    if (brume_challenge_open(packet, &member->request.guest, &member->announcement.ticket,
                             &member->request.cookie)) {
        member->request_seconds = -INFINITY;
        return;
    }
    if (!brume_snapshot_open(packet, &member->keys.receiving, &head, &body))
        return;
    guest->received_bytes += packet->size + BRUME_IP_BYTES;
    brume_cast_receive(&guest->cast, body, head.sequence, guest->clock_seconds);
    if (head.sequence <= member->latest.sequence)
        return;
    if (!member->latest.sequence)
        guest->scene_seconds = head.seconds;
    member->latest = head;
    member->settled_id = BRUME_MAX(member->settled_id, head.settled_id);
    guest->heard_seconds = guest->clock_seconds;
}

/* An error here is only the news that an earlier packet found nobody. */
static void take_packets(brume_guest *guest) {
    for (int count = 0; count < MOST_PACKETS_PER_UPDATE; count++) {
        brume_packet packet;
        const ssize_t size = recv(guest->member.socket, packet.bytes, sizeof packet.bytes, 0);
        if (size < 0 && errno == EAGAIN)
            return;
        packet.size = (size_t)BRUME_MAX(size, 0);
        take_packet(guest, &packet);
    }
}

static void follow_structure(brume_guest *guest) {
    if (brume_errand_comes_back(&guest->errand)) {
        const bool has_failed = guest->errand.error.code != BRUME_OK;
        if (has_failed && !guest->has_warned)
            brume_log_print(&guest->context->log, BRUME_LOG_WARNING, "%s; trying again",
                            guest->errand.error.message);
        guest->has_warned = has_failed;
        if (has_failed)
            guest->reading_seconds = guest->clock_seconds + 1;
        else
            take_reading(guest);
    }
    const membership *member = &guest->member;
    const bool is_silent = guest->clock_seconds - guest->heard_seconds > SILENCE_SECONDS;
    if (guest->errand.is_out || guest->clock_seconds < guest->reading_seconds ||
        (!is_silent && member->latest.revision <= member->announcement.revision))
        return;
    guest->reading_seconds = guest->clock_seconds + (is_silent ? 1 : REQUEST_SECONDS);
    brume_errand_start(&guest->errand, brume_world_reader_run, &guest->reader);
}

/* Packets come unevenly, so the time runs by the guest's clock and is only drawn to the host's. */
static bool follow_time(brume_guest *guest, double passed_seconds, brume_error *error) {
    const brume_snapshot_head *latest = &guest->member.latest;
    if (!latest->sequence)
        return true;
    const double own = guest->scene_seconds + latest->rate * passed_seconds;
    const double lag =
        latest->seconds + latest->rate * (guest->clock_seconds - guest->heard_seconds) - own;
    const bool snaps = fabs(lag) > TIME_JUMP_SECONDS || latest->rate == 0;
    guest->scene_seconds = own + lag * (snaps ? 1 : fmin(passed_seconds / TIME_SLEW_SECONDS, 1));
    return brume_world_set_time(guest->context->world, guest->scene_seconds, error);
}

static bool ask(brume_guest *guest, brume_camera camera, brume_error *error) {
    if (guest->clock_seconds < guest->member.request_seconds)
        return true;
    brume_camera_data data;
    if (!brume_world_resolve_camera(guest->context->world, camera, BRUME_FRAMED_WIDTH,
                                    BRUME_FRAMED_HEIGHT, &data, error))
        return false;
    guest->wish.eye = brume_affine_point(&data.world_from_camera, (brume_dvec3){0});
    guest->wish.forward = brume_affine_vector(&data.world_from_camera, (brume_dvec3){{0, 0, -1}});
    send_request(guest);
    return true;
}

bool brume_guest_advance(brume_guest *guest, double clock_seconds, brume_camera camera,
                         brume_error *error) {
    if (!guest->has_clock)
        guest->clock_seconds = guest->heard_seconds = guest->reading_seconds = clock_seconds;
    const double passed_seconds = clock_seconds - guest->clock_seconds;
    guest->has_clock = true;
    guest->clock_seconds = clock_seconds;
    take_packets(guest);
    follow_structure(guest);
    if (!follow_time(guest, passed_seconds, error))
        return false;
    brume_cast_show(&guest->cast, guest->member.settled_id, clock_seconds);
    return ask(guest, camera, error);
}

void brume_guest_own(brume_guest *guest, const char *const *labels, size_t count) {
    guest->wish.own_count = (uint32_t)count;
    for (size_t index = 0; index < count; index++)
        guest->wish.own_labels[index] = brume_label_hash(labels[index]);
    guest->member.request_seconds = -INFINITY;
    brume_cast_follow_wish(&guest->cast, &guest->wish);
}

brume_guest_info brume_guest_measure(const brume_guest *guest) {
    return (brume_guest_info){
        .received_bytes = guest->received_bytes,
        .silent_seconds = guest->clock_seconds - guest->heard_seconds,
        .replica_count = (uint32_t)guest->cast.actors.count,
        .is_ready = guest->cast.is_ready && guest->member.latest.sequence &&
                    guest->member.latest.revision <= guest->member.announcement.revision,
    };
}

brume_replica_info brume_guest_measure_replica(const brume_guest *guest, uint32_t index) {
    const brume_actor *actor = guest->cast.actors.items[index];
    brume_replica_info info = {
        .label = actor->replica.label,
        .object = actor->reflection ? brume_reflection_object(actor->reflection) : 0,
        .root_count = actor->motion.root_count,
        .pose_count = actor->motion.pose_count,
    };
    if (actor->replica.head.joint_count)
        memcpy(info.position, &actor->motion.shown.joints->translation, sizeof info.position);
    return info;
}

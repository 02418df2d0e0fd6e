/* An input is what a guest and a host receive, in the clear: a row of messages, each a byte for its
 * kind, two for its size and then its bytes. Packets are sealed here, so that they open. */
#include "format/bvol_layout.h"
#include "fuzz/stage.h"
#include "fuzz/target.h"
#include "net/live/cast.h"
#include "net/live/schedule.h"
#include "scene/scene.h"

enum {
    MESSAGE_PAGE,
    MESSAGE_SNAPSHOT,
    MESSAGE_REQUEST,
    MESSAGE_BLOB, /* a hash, and what the service then sends in place of the host's blob */
    MESSAGE_ANNOUNCEMENT,
    MESSAGE_KIND_COUNT
};

/* As docs/live-worlds.md lays the packets out. */
enum {
    TAG_BYTES = crypto_aead_chacha20poly1305_ABYTES,
    NONCE_BYTES = crypto_aead_chacha20poly1305_NPUBBYTES,
    SNAPSHOT_CLEAR_BYTES = 1 + NONCE_BYTES,
    REQUEST_CLEAR_BYTES = 1 + sizeof(brume_key) + sizeof(brume_cookie) + NONCE_BYTES,
    MOST_MESSAGES = 12
};

static const double STEP_SECONDS = 0.1;
static const brume_key key = {{1}};

static struct {
    brume_option_values options;
    brume_world *world;
    brume_census *census;
    brume_census_list list;
} host;

static brume_bytes current_input;

static bool next_message(brume_field_reader *reader, uint32_t *kind, brume_bytes *message) {
    *kind = brume_take_integer(reader, 1) % MESSAGE_KIND_COUNT;
    *message = brume_take_bytes(reader, brume_take_integer(reader, 2));
    return message->data;
}

static void add_message(brume_writer *input, uint32_t kind, brume_bytes message) {
    assert_in_range(message.size, 1, UINT16_MAX);
    brume_put_integer(input, kind, 1);
    brume_put_integer(input, message.size, 2);
    brume_write_bytes(input, message.data, message.size);
}

static bool find_blob(brume_hash blob, brume_writer *bytes) {
    brume_field_reader reader = {.rest = current_input};
    uint32_t kind;
    brume_bytes message;
    while (next_message(&reader, &kind, &message)) {
        if (kind != MESSAGE_BLOB || message.size < sizeof blob ||
            memcmp(message.data, &blob, sizeof blob) != 0)
            continue;
        brume_write_bytes(bytes, (const uint8_t *)message.data + sizeof blob,
                          message.size - sizeof blob);
        return true;
    }
    *bytes = brume_census_blob(host.census, blob);
    return bytes->count > 0;
}

/* It leaves room for a signature. */
static brume_packet encrypt(brume_bytes plain, size_t clear_bytes) {
    brume_packet packet = {
        .size = BRUME_MIN(plain.size, BRUME_PACKET_BYTES - TAG_BYTES - sizeof(brume_cookie))};
    memcpy(packet.bytes, plain.data, packet.size);
    if (packet.size < clear_bytes)
        return packet;
    uint8_t *secret = packet.bytes + clear_bytes;
    crypto_aead_chacha20poly1305_encrypt(secret, NULL, secret, packet.size - clear_bytes,
                                         packet.bytes, clear_bytes, NULL, secret - NONCE_BYTES,
                                         key.bytes);
    packet.size += TAG_BYTES;
    return packet;
}

/* A stream cipher undoes itself. */
static void add_packet(brume_writer *input, uint32_t kind, brume_bytes sealed, size_t clear_bytes) {
    const brume_packet plain = encrypt(sealed, clear_bytes);
    add_message(input, kind, (brume_bytes){plain.bytes, plain.size - 2 * TAG_BYTES});
}

static void add_snapshot(void *input, brume_bytes body) {
    static uint64_t sequence;
    const brume_snapshot_head head = {++sequence, host.list.seconds, 1, .settled_id = UINT32_MAX};
    const brume_packet packet = brume_snapshot_seal(&head, body, &key);
    add_packet(input, MESSAGE_SNAPSHOT, (brume_bytes){packet.bytes, packet.size},
               SNAPSHOT_CLEAR_BYTES);
}

static void add_blob(brume_writer *input, brume_hash blob) {
    const brume_writer bytes = brume_census_blob(host.census, blob);
    brume_writer message = {0};
    brume_write_bytes(&message, &blob, sizeof blob);
    brume_write_bytes(&message, bytes.items, bytes.count);
    add_message(input, MESSAGE_BLOB, brume_writer_bytes(&message));
    free(message.items);
    free(bytes.items);
}

/* A page of one replica. A model comes with the materials, and with its design. */
static brume_writer introduce(const brume_replica *replica) {
    const bool is_model = replica->head.kind == BRUME_REPLICA_MODEL;
    BRUME_ARRAY(const brume_replica *) members = {0};
    for (size_t index = 0; index < host.list.count; index++) {
        const brume_replica *other = &host.list.rows[index]->replica;
        if (other == replica || (is_model && other->head.kind == BRUME_REPLICA_MATERIAL))
            brume_array_push(&members, other);
    }
    const brume_writer page = brume_page_encode(members.items, members.count);
    brume_writer input = {0};
    add_message(&input, MESSAGE_PAGE, brume_writer_bytes(&page));
    if (is_model)
        add_blob(&input, replica->blobs.items[0]);
    free(page.items);
    free(members.items);
    return input;
}

static brume_writer make_request(void) {
    const brume_wish wish = {{{0, 2, 9}}, {{0, 0, -1}}, UINT32_MAX, .own_count = 2};
    const brume_packet packet =
        brume_request_seal(&(brume_request_head){.sequence = 1}, &wish, &key, &key);
    brume_writer input = {0};
    add_packet(&input, MESSAGE_REQUEST,
               (brume_bytes){packet.bytes, packet.size - sizeof(brume_cookie)},
               REQUEST_CLEAR_BYTES);
    json_t *none = json_array();
    char *text =
        brume_announcement_print(&(brume_announcement){1, 9, "host", key, key, none, none});
    add_message(&input, MESSAGE_ANNOUNCEMENT, (brume_bytes){text, strlen(text)});
    free(text);
    json_decref(none);
    return input;
}

static void advance_host(double seconds) {
    brume_error error;
    assert_succeeds(brume_world_set_time(host.world, seconds, &error), error);
    host.list = brume_census_update(host.census);
}

static void prepare(fuzz_inputs *seeds) {
    const brume_scene_inputs scene = {&(const char *){fuzz_stage_prepare()}, .path_count = 1};
    brume_error error;
    host.world = fuzz_stage_create(&host.options, NULL);
    assert_succeeds(brume_scene_read(host.world, &scene, &host.options, &(brume_log){0}, &error),
                    error);
    host.census = brume_census_create(host.world);
    advance_host(0.5);
    brume_writer snapshots = {0};
    brume_schedule schedule = {.budget_bytes_per_second = 1e5};
    for (int step = 1; step <= 3; step++) {
        advance_host(0.5 + step * STEP_SECONDS);
        brume_schedule_update(&schedule, host.list,
                              &(brume_wish){.forward.z = -1, .known_id = UINT32_MAX},
                              step * STEP_SECONDS, add_snapshot, &snapshots);
    }
    assert_true(snapshots.count > 0);
    for (size_t index = 0; index < host.list.count; index++) {
        brume_writer input = introduce(&host.list.rows[index]->replica);
        brume_write_bytes(&input, snapshots.items, snapshots.count);
        brume_array_push(seeds, input);
    }
    brume_array_push(seeds, make_request());
    brume_schedule_free(&schedule);
    free(snapshots.items);
}

typedef struct receiver {
    brume_world *world;
    brume_cast cast;
    double clock_seconds;
} receiver;

static bool take_page(receiver *guest, brume_bytes page) {
    brume_replicas replicas = {0};
    brume_error error = {0};
    if (!brume_page_decode(page, &replicas, &error)) {
        brume_replicas_free(&replicas);
        return fuzz_verdict(false, &error);
    }
    brume_cast_follow(&guest->cast, replicas, &(brume_wish){0}, guest->clock_seconds);
    return brume_world_wait(guest->world, &error);
}

static bool take_snapshot(receiver *guest, brume_bytes plain) {
    brume_packet packet = encrypt(plain, SNAPSHOT_CLEAR_BYTES);
    brume_snapshot_head head;
    brume_bits body;
    if (!brume_snapshot_open(&packet, &key, &head, &body))
        return false;
    brume_cast_receive(&guest->cast, body, head.sequence, guest->clock_seconds);
    brume_cast_show(&guest->cast, head.settled_id, guest->clock_seconds);
    brume_error error = {0};
    return fuzz_verdict(fuzz_stage_look(guest->world, head.seconds, &error), &error);
}

static void check_body(void *user, brume_bytes body) {
    (void)user;
    assert_true(body.size <= BRUME_SNAPSHOT_BODY_BYTES);
}

static bool take_request(receiver *guest, brume_bytes plain) {
    (void)guest;
    brume_packet packet = encrypt(plain, REQUEST_CLEAR_BYTES);
    const brume_cookie signature = brume_wire_sign(&key, (brume_bytes){packet.bytes, packet.size});
    memcpy(packet.bytes + packet.size, &signature, sizeof signature);
    packet.size += sizeof signature;
    brume_request_head head = {0};
    brume_wish wish;
    if (brume_challenge_open(&packet, &head.guest, &key, &head.cookie))
        return true;
    if (!brume_request_check(&packet, &key, &head) ||
        !brume_request_open(&packet, &head, &key, &wish))
        return false;
    brume_schedule schedule = {.budget_bytes_per_second = 1e4};
    for (int step = 1; step <= 3; step++)
        brume_schedule_update(&schedule, host.list, &wish, step * STEP_SECONDS, check_body, NULL);
    brume_schedule_free(&schedule);
    return true;
}

static bool take_announcement(receiver *guest, brume_bytes text) {
    (void)guest;
    json_t *object = json_loadb(text.data, text.size, 0, NULL);
    brume_error error = {0};
    const bool accepted = brume_announcement_read(object, &(brume_announcement){0}, &error);
    json_decref(object);
    return fuzz_verdict(accepted, &error);
}

static bool read_messages(brume_bytes input) {
    static bool (*const takers[MESSAGE_KIND_COUNT])(receiver *, brume_bytes) = {
        take_page, take_snapshot, take_request, NULL, take_announcement};
    static const brume_log silence;
    current_input = input;
    brume_option_values options;
    receiver guest = {.world = fuzz_stage_create(&options, find_blob)};
    guest.cast = (brume_cast){brume_mirror_create(guest.world, "blobs/"), .log = &silence};
    brume_field_reader reader = {.rest = input};
    bool accepted = true;
    uint32_t kind;
    brume_bytes message;
    for (int count = 0; count < MOST_MESSAGES && next_message(&reader, &kind, &message); count++) {
        guest.clock_seconds += STEP_SECONDS;
        accepted &= !takers[kind] || takers[kind](&guest, message);
    }
    brume_cast_clear(&guest.cast);
    brume_mirror_destroy(guest.cast.mirror);
    brume_world_destroy(guest.world);
    return accepted && reader.rest.size == 0;
}

const fuzz_target fuzz_live = {prepare, read_messages};

#include "net/live/wire.h"

#include "base/hash.h"

#include <math.h>

enum {
    REQUEST = 1,
    CHALLENGE = 2,
    SNAPSHOT = 3,

    TAG_BYTES = crypto_aead_chacha20poly1305_ABYTES,
    SEQUENCE_BYTES = crypto_aead_chacha20poly1305_NPUBBYTES,
    REQUEST_CLEAR_BYTES = 1 + sizeof(brume_key) + sizeof(brume_cookie) + SEQUENCE_BYTES,
    SNAPSHOT_CLEAR_BYTES = 1 + SEQUENCE_BYTES,
};

brume_cookie brume_wire_sign(const brume_key *key, brume_bytes bytes) {
    brume_cookie signature;
    crypto_generichash(signature.bytes, sizeof signature, bytes.data, bytes.size, key->bytes,
                       sizeof *key);
    return signature;
}

uint64_t brume_label_hash(const char *label) {
    brume_hash hash = brume_hash_string(label);
    return brume_bits_take(&(brume_bits){.bytes = hash.bytes, .byte_count = sizeof hash}, 64);
}

bool brume_wish_owns(const brume_wish *wish, const brume_replica *replica, uint64_t label_hash) {
    if (replica->head.kind == BRUME_REPLICA_MATERIAL)
        return false;
    for (uint32_t index = 0; index < wish->own_count; index++)
        if (wish->own_labels[index] == label_hash)
            return true;
    return false;
}

static brume_bits begin(brume_packet *packet, uint8_t type) {
    packet->bytes[0] = type;
    return (brume_bits){packet->bytes, BRUME_PACKET_BYTES, .position = 8};
}

static void put_bytes(brume_bits *bits, brume_bytes bytes) {
    memcpy(bits->bytes + bits->position / 8, bytes.data, bytes.size);
    bits->position += 8 * bytes.size;
}

/* The clear part ends in the sequence number, which is the nonce. */
static void encrypt(brume_packet *packet, size_t clear_bytes, size_t size, const brume_key *key) {
    uint8_t *secret = packet->bytes + clear_bytes;
    crypto_aead_chacha20poly1305_encrypt(secret, NULL, secret, size - clear_bytes, packet->bytes,
                                         clear_bytes, NULL, secret - SEQUENCE_BYTES, key->bytes);
    packet->size = size + TAG_BYTES;
}

static bool decrypt(brume_packet *packet, size_t clear_bytes, const brume_key *key,
                    brume_bits *bits) {
    uint8_t *secret = packet->bytes + clear_bytes;
    if (packet->size < clear_bytes + TAG_BYTES)
        return false;
    *bits = (brume_bits){packet->bytes, packet->size - TAG_BYTES,
                         .position = 8 * (clear_bytes - SEQUENCE_BYTES)};
    return crypto_aead_chacha20poly1305_decrypt(
               secret, NULL, NULL, secret, packet->size - clear_bytes, packet->bytes, clear_bytes,
               secret - SEQUENCE_BYTES, key->bytes) == 0;
}

static void append_signature(brume_packet *packet, const brume_key *ticket) {
    const brume_cookie signature =
        brume_wire_sign(ticket, (brume_bytes){packet->bytes, packet->size});
    memcpy(packet->bytes + packet->size, &signature, sizeof signature);
    packet->size += sizeof signature;
}

static bool is_signed(const brume_packet *packet, uint8_t type, size_t least_bytes,
                      const brume_key *ticket) {
    if (packet->size < least_bytes + sizeof(brume_cookie) || packet->bytes[0] != type)
        return false;
    const size_t size = packet->size - sizeof(brume_cookie);
    const brume_cookie signature = brume_wire_sign(ticket, (brume_bytes){packet->bytes, size});
    return crypto_verify_16(signature.bytes, packet->bytes + size) == 0;
}

brume_packet brume_request_seal(const brume_request_head *head, const brume_wish *wish,
                                const brume_key *sending, const brume_key *ticket) {
    brume_packet packet = {0};
    brume_bits bits = begin(&packet, REQUEST);
    put_bytes(&bits, BRUME_BYTES(head->guest));
    put_bytes(&bits, BRUME_BYTES(head->cookie));
    brume_bits_put(&bits, head->sequence, 64);
    for (int axis = 0; axis < 3; axis++) {
        brume_bits_put_real(&bits, wish->eye.raw[axis]);
        brume_bits_put_real(&bits, wish->forward.raw[axis]);
    }
    brume_bits_put(&bits, wish->known_id, 32);
    brume_bits_put(&bits, wish->is_leaving, 1);
    brume_bits_put(&bits, wish->own_count, 7);
    for (uint32_t index = 0; index < wish->own_count; index++)
        brume_bits_put(&bits, wish->own_labels[index], 64);
    encrypt(&packet, REQUEST_CLEAR_BYTES, brume_bits_used_bytes(&bits), sending);
    append_signature(&packet, ticket);
    return packet;
}

bool brume_request_check(const brume_packet *packet, const brume_key *ticket,
                         brume_request_head *head) {
    if (!is_signed(packet, REQUEST, REQUEST_CLEAR_BYTES, ticket))
        return false;
    memcpy(&head->guest, packet->bytes + 1, sizeof head->guest);
    memcpy(&head->cookie, packet->bytes + 1 + sizeof head->guest, sizeof head->cookie);
    brume_bits bits = {(uint8_t *)packet->bytes, REQUEST_CLEAR_BYTES,
                       .position = 8 * (REQUEST_CLEAR_BYTES - SEQUENCE_BYTES)};
    head->sequence = brume_bits_take(&bits, 64);
    return true;
}

bool brume_request_open(const brume_packet *packet, const brume_request_head *head,
                        const brume_key *receiving, brume_wish *wish) {
    brume_packet opened = *packet;
    brume_bits bits;
    opened.size -= sizeof(brume_cookie);
    if (!decrypt(&opened, REQUEST_CLEAR_BYTES, receiving, &bits) ||
        brume_bits_take(&bits, 64) != head->sequence)
        return false;
    *wish = (brume_wish){0};
    for (int axis = 0; axis < 3; axis++) {
        wish->eye.raw[axis] = brume_bits_take_real(&bits);
        wish->forward.raw[axis] = brume_bits_take_real(&bits);
    }
    wish->known_id = (uint32_t)brume_bits_take(&bits, 32);
    wish->is_leaving = brume_bits_take(&bits, 1);
    wish->own_count = (uint32_t)brume_bits_take(&bits, 7);
    if (wish->own_count > BRUME_MAX_OWN_LABELS)
        return false;
    for (uint32_t index = 0; index < wish->own_count; index++)
        wish->own_labels[index] = brume_bits_take(&bits, 64);
    return !bits.failed;
}

brume_packet brume_challenge_seal(const brume_request_head *head, brume_cookie cookie,
                                  const brume_key *ticket) {
    brume_packet packet = {0};
    brume_bits bits = begin(&packet, CHALLENGE);
    put_bytes(&bits, BRUME_BYTES(head->guest));
    put_bytes(&bits, BRUME_BYTES(cookie));
    packet.size = brume_bits_used_bytes(&bits);
    append_signature(&packet, ticket);
    return packet;
}

bool brume_challenge_open(const brume_packet *packet, const brume_key *guest,
                          const brume_key *ticket, brume_cookie *cookie) {
    if (!is_signed(packet, CHALLENGE, 1 + sizeof *guest + sizeof *cookie, ticket) ||
        memcmp(packet->bytes + 1, guest, sizeof *guest) != 0)
        return false;
    memcpy(cookie, packet->bytes + 1 + sizeof *guest, sizeof *cookie);
    return true;
}

brume_packet brume_snapshot_seal(const brume_snapshot_head *head, brume_bytes body,
                                 const brume_key *sending) {
    brume_packet packet = {0};
    brume_bits bits = begin(&packet, SNAPSHOT);
    uint32_t rate;
    memcpy(&rate, &head->rate, sizeof rate);
    brume_bits_put(&bits, head->sequence, 64);
    brume_bits_put_real(&bits, head->seconds);
    brume_bits_put(&bits, rate, 32);
    brume_bits_put(&bits, head->revision, 32);
    brume_bits_put(&bits, head->settled_id, 32);
    put_bytes(&bits, body);
    encrypt(&packet, SNAPSHOT_CLEAR_BYTES, brume_bits_used_bytes(&bits), sending);
    return packet;
}

bool brume_snapshot_open(brume_packet *packet, const brume_key *receiving,
                         brume_snapshot_head *head, brume_bits *body) {
    if (packet->size == 0 || packet->bytes[0] != SNAPSHOT ||
        !decrypt(packet, SNAPSHOT_CLEAR_BYTES, receiving, body))
        return false;
    head->sequence = brume_bits_take(body, 64);
    head->seconds = brume_bits_take_real(body);
    const uint32_t rate = (uint32_t)brume_bits_take(body, 32);
    memcpy(&head->rate, &rate, sizeof rate);
    head->revision = (uint32_t)brume_bits_take(body, 32);
    head->settled_id = (uint32_t)brume_bits_take(body, 32);
    return !body->failed && isfinite(head->rate);
}

bool brume_snapshot_next(brume_bits *body, uint32_t *id, brume_bits *record) {
    *id = brume_bits_take_count(body);
    const size_t size = brume_bits_take(body, 8), start = body->position / 8;
    if (body->failed || start + size > body->byte_count)
        return false;
    *record = (brume_bits){.bytes = body->bytes + start, .byte_count = size};
    body->position += 8 * size;
    return true;
}

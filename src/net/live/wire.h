/* The three packets of a live world, as docs/live-worlds.md lays them out. */
#pragma once

#include "base/affine.h"
#include "base/bytes.h"
#include "net/live/bits.h"
#include "world/live/replica.h"

#include <brume/net.h>
#include <sodium.h>

enum {
    BRUME_PROTOCOL_VERSION = 1,
    BRUME_PACKET_BYTES = 1200, /* no path of IPv6 splits this */
    BRUME_IP_BYTES = 48,       /* the headers of IPv6 and UDP; those of IPv4 are shorter */
    BRUME_SNAPSHOT_OVERHEAD_BYTES = 45,
    BRUME_SNAPSHOT_BODY_BYTES = BRUME_PACKET_BYTES - BRUME_SNAPSHOT_OVERHEAD_BYTES,
};

typedef struct brume_key {
    uint8_t bytes[32];
} brume_key;

typedef struct brume_cookie {
    uint8_t bytes[16];
} brume_cookie;

typedef struct brume_packet {
    uint8_t bytes[BRUME_PACKET_BYTES];
    size_t size;
} brume_packet;

/* One for each direction between a host and a guest. */
typedef struct brume_session_keys {
    brume_key receiving, sending;
} brume_session_keys;

/* A keyed hash. */
brume_cookie brume_wire_sign(const brume_key *key, brume_bytes bytes);

/* What a guest wants. It says so ten times a second. */
typedef struct brume_wish {
    brume_dvec3 eye, forward;
    uint32_t known_id; /* it has all the replicas up to this one */
    bool is_leaving;
    uint32_t own_count;
    uint64_t own_labels[BRUME_MAX_OWN_LABELS];
} brume_wish;

uint64_t brume_label_hash(const char *label);
/* A material is never a guest's own. */
bool brume_wish_owns(const brume_wish *wish, const brume_replica *replica, uint64_t label_hash);

typedef struct brume_request_head {
    brume_key guest; /* its public key */
    brume_cookie cookie;
    uint64_t sequence;
} brume_request_head;

/* The ticket is a secret of all who may read the world's announcement. */
brume_packet brume_request_seal(const brume_request_head *head, const brume_wish *wish,
                                const brume_key *sending, const brume_key *ticket);
/* This is cheap, so it comes before the keys are worked out. */
bool brume_request_check(const brume_packet *packet, const brume_key *ticket,
                         brume_request_head *head);
bool brume_request_open(const brume_packet *packet, const brume_request_head *head,
                        const brume_key *receiving, brume_wish *wish);

/* The answer to a request with a wrong cookie. It is the smaller, so it amplifies nothing. */
brume_packet brume_challenge_seal(const brume_request_head *head, brume_cookie cookie,
                                  const brume_key *ticket);
bool brume_challenge_open(const brume_packet *packet, const brume_key *guest,
                          const brume_key *ticket, brume_cookie *cookie);

typedef struct brume_snapshot_head {
    uint64_t sequence;
    double seconds;      /* the scene's */
    float rate;          /* of those, to a second of the clock */
    uint32_t revision;   /* of the latest announcement */
    uint32_t settled_id; /* up to this one, all that differ from their first state have been sent */
} brume_snapshot_head;

/* The body is a row of records, each after its replica's id and its length. */
brume_packet brume_snapshot_seal(const brume_snapshot_head *head, brume_bytes body,
                                 const brume_key *sending);
/* The body is decrypted where it is. */
bool brume_snapshot_open(brume_packet *packet, const brume_key *receiving,
                         brume_snapshot_head *head, brume_bits *body);
/* False at the body's end. */
bool brume_snapshot_next(brume_bits *body, uint32_t *id, brume_bits *record);

/* A bad network between one guest and its host, on loopback and on the test's own clock. */
#pragma once

#include "net/live/wire.h"

#include <netinet/in.h>

typedef struct held_packet {
    brume_packet packet;
    double due_seconds;
    bool is_for_guest;
} held_packet;

typedef struct relay {
    double loss, delay_seconds, jitter_seconds; /* each way. Jitter is what reorders */
    bool damages;                               /* a bit of every packet to the guest */
    uint16_t port;                              /* for the guest */
    int guest_side, host_side;
    struct sockaddr_in guest;
    uint64_t random;
    BRUME_ARRAY(held_packet) held;
    uint64_t host_bytes, reordered_count; /* of all that the host has sent, with IP headers */
    double latest_due_seconds;
    brume_packet last_request;
} relay;

relay relay_open(uint32_t host_port);
void relay_run(relay *network, double clock_seconds);
void relay_close(relay *network);

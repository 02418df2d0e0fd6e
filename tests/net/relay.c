#include "relay.h"

#include "net/socket.h"
#include "support/support.h"

#include <math.h>
#include <unistd.h>

relay relay_open(uint32_t host_port) {
    relay network = {.random = 5};
    brume_error error;
    assert_succeeds(
        brume_socket_bind("127.0.0.1", SOCK_DGRAM, &network.port, &network.guest_side, &error) &&
            brume_socket_connect("127.0.0.1", (uint16_t)host_port, &network.host_side, &error),
        error);
    return network;
}

static void hold(relay *network, held_packet held, double clock_seconds) {
    held.due_seconds = clock_seconds + network->delay_seconds +
                       network->jitter_seconds * (2 * random_unit(&network->random) - 1);
    if (held.is_for_guest) {
        network->host_bytes += held.packet.size + BRUME_IP_BYTES;
        network->reordered_count += held.due_seconds < network->latest_due_seconds;
        network->latest_due_seconds = fmax(network->latest_due_seconds, held.due_seconds);
        held.packet.bytes[(size_t)(random_unit(&network->random) * (double)held.packet.size)] ^=
            network->damages;
    } else {
        network->last_request = held.packet;
    }
    if (random_unit(&network->random) >= network->loss)
        brume_array_push(&network->held, held);
}

static bool take(relay *network, bool is_for_guest, double clock_seconds) {
    held_packet held = {.is_for_guest = is_for_guest};
    const ssize_t size =
        is_for_guest
            ? recv(network->host_side, held.packet.bytes, BRUME_PACKET_BYTES, 0)
            : recvfrom(network->guest_side, held.packet.bytes, BRUME_PACKET_BYTES, 0,
                       (struct sockaddr *)&network->guest, &(socklen_t){sizeof network->guest});
    held.packet.size = (size_t)size;
    if (size > 0)
        hold(network, held, clock_seconds);
    return size > 0;
}

void relay_run(relay *network, double clock_seconds) {
    while (take(network, true, clock_seconds) || take(network, false, clock_seconds))
        continue;
    size_t kept = 0;
    for (size_t index = 0; index < network->held.count; index++) {
        const held_packet held = network->held.items[index];
        if (held.due_seconds > clock_seconds)
            network->held.items[kept++] = held;
        else if (held.is_for_guest)
            sendto(network->guest_side, held.packet.bytes, held.packet.size, 0,
                   (struct sockaddr *)&network->guest, sizeof network->guest);
        else
            send(network->host_side, held.packet.bytes, held.packet.size, 0);
    }
    network->held.count = kept;
}

void relay_close(relay *network) {
    close(network->guest_side);
    close(network->host_side);
    free(network->held.items);
}

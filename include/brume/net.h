/* The client of a content service, and both ends of a live world. These are in a library of their
 * own, libbrume-net, which must be of the same release as libbrume. Failures are reported through
 * the context, as those of any call are. */
#ifndef BRUME_NET_H
#define BRUME_NET_H

#include "context.h"

/* The client ----------------------------------------------------------------------------------- */

typedef struct brume_net_desc {
    size_t struct_size;
    /* Such as "http://127.0.0.1:8420". Aggregates and distance fields are asked of it before they
     * are built here. Assets name their own service, and need none. */
    const char *service;
    const char *token; /* sent to that service only. With it, new descriptors are uploaded */
    /* How long to wait for a form that the service is building, before building it here; 20. */
    double patience_seconds;
    /* Never waits: for a private preview, or content made during play. The service is still asked,
     * so it builds the shared form. */
    bool transcodes_at_once;
} brume_net_desc;

/* Lets the context load the `asset` of a descriptor. Call it once, before the first resource is
 * created. `desc` may be null. */
BRUME_API brume_result brume_net_attach(brume_context *context, const brume_net_desc *desc);

typedef struct brume_publish_desc {
    size_t struct_size;
    const char *url;   /* SERVICE/v1/assets/ID */
    const char *token; /* the service's */
    const char *path;  /* a model, a picture, a volume, or a sequence as in brume_grid_desc */
} brume_publish_desc;

/* Uploads a source with all the files that it names, and waits. The same files as before get the
 * same version. `version` may be null. */
BRUME_API brume_result brume_publish(brume_context *context, const brume_publish_desc *desc,
                                     uint64_t *version);

/* The server of a live world ------------------------------------------------------------------- */

/* Destroy it before its context. */
typedef struct brume_host brume_host;

typedef struct brume_host_desc {
    size_t struct_size;
    const char *url;     /* SERVICE/v1/worlds/NAME, at which it is announced */
    const char *token;   /* the service's */
    const char *address; /* to listen on; "127.0.0.1" */
    /* The name or address at which guests reach this machine; that of the service's. */
    const char *public_address;
    uint32_t port;            /* UDP; a free one */
    uint32_t bits_per_second; /* for each guest, with IP headers; 1,000,000. At least 64,000 */
    uint32_t most_guests;     /* 64 */
} brume_host_desc;

/* Serves the context's scene, whatever it comes to hold. It needs no GPU. */
BRUME_API brume_result brume_host_create(brume_context *context, const brume_host_desc *desc,
                                         brume_host **host);
/* Withdraws the announcement. Null is harmless. */
BRUME_API void brume_host_destroy(brume_host *host);

/* Sends the scene as it is now. Call it 30 to 60 times a second, with the time of any clock that
 * runs at the real rate and never goes back. It does not wait for the network. It fails if the
 * service has refused the world; a service that is away is tried again, with one warning. */
BRUME_API brume_result brume_host_update(brume_host *host, double clock_seconds);

typedef struct brume_host_info {
    size_t struct_size;
    uint64_t sent_bytes; /* to all guests, with IP headers */
    uint32_t port;
    uint32_t guest_count, replica_count;
    bool is_announced; /* the service has the scene's present structure */
} brume_host_info;

BRUME_API brume_result brume_host_describe(brume_host *host, brume_host_info *info);

/* A client of a live world --------------------------------------------------------------------- */

/* Destroy it before its context. */
typedef struct brume_guest brume_guest;

typedef struct brume_guest_desc {
    size_t struct_size;
    const char *url;   /* as in brume_host_desc */
    const char *token; /* if the service's reads need one */
    /* Where to send packets, in place of what the host has announced: for a relay or a tunnel. */
    const char *address;
    uint32_t port;
} brume_guest_desc;

/* Reads the world's announcement, and fails if it cannot. From then on each update brings the
 * host's objects into the context's scene, beside any of its own. A context that is not attached
 * yet is attached to the world's service. */
BRUME_API brume_result brume_guest_create(brume_context *context, const brume_guest_desc *desc,
                                          brume_guest **guest);
/* Takes the host's objects out of the scene. Null is harmless. */
BRUME_API void brume_guest_destroy(brume_guest *guest);

/* Call it before each frame, with a clock as for a host. It sets the scene's time to the host's,
 * and does not wait for the network. What is large in `camera` gets the most updates; a null one is
 * the scene's, which is the host's unless one was chosen here. */
BRUME_API brume_result brume_guest_update(brume_guest *guest, double clock_seconds,
                                          brume_camera camera);

enum {
    BRUME_MAX_OWN_LABELS = 64
};

/* Names the host's objects that this program simulates and draws itself. They are left out of its
 * scene and cost no traffic. The list replaces the last. */
BRUME_API brume_result brume_guest_set_own(brume_guest *guest, const char *const *labels,
                                           size_t count);

typedef struct brume_guest_info {
    size_t struct_size;
    uint64_t received_bytes; /* of authentic packets, with IP headers */
    double silent_seconds;   /* since the latest of them, or else since the first update */
    uint32_t replica_count;
    bool is_ready; /* all that the host has announced is in the scene, or has failed to load */
} brume_guest_info;

BRUME_API brume_result brume_guest_describe(brume_guest *guest, brume_guest_info *info);

/* One of the host's aggregates, ungrouped meshes, materials, lights, volumes or surroundings. */
typedef struct brume_replica_info {
    size_t struct_size;
    const char *label; /* lives until the next update */
    brume_id object;   /* its instance, light, volume, fog or camera here, or 0. Only read it */
    uint64_t root_count, pose_count; /* of the snapshots that have moved its root, and the rest */
    double position[3];              /* of its root, as it is shown */
} brume_replica_info;

/* `index` is below `replica_count`. */
BRUME_API brume_result brume_guest_replica(brume_guest *guest, uint32_t index,
                                           brume_replica_info *info);

#endif

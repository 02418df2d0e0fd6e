/* One thing of a server's world, as its clients learn of it. All that is here stays as it is for
 * the life of its id, and goes by the reliable route. Snapshots then give its state anew. */
#pragma once

#include "base/hash.h"
#include "base/trs.h"

/* The picture for which host and guest aim a camera that frames everything. */
enum {
    BRUME_FRAMED_WIDTH = 1920,
    BRUME_FRAMED_HEIGHT = 1080
};

/* Each may name those before it. */
typedef enum brume_replica_kind {
    BRUME_REPLICA_MATERIAL, /* blobs: a texture for each slot; details: brume_material_data */
    BRUME_REPLICA_MODEL,    /* blobs: its design; details: the id of each slot's material */
    BRUME_REPLICA_LIGHT,    /* blobs: its projector */
    BRUME_REPLICA_VOLUME,   /* blobs: its .bvol; details: its fire's ramp */
    BRUME_REPLICA_FOG,
    BRUME_REPLICA_SKY, /* blobs: its picture */
    BRUME_REPLICA_WATER,
    BRUME_REPLICA_CAMERA,
    BRUME_REPLICA_KIND_COUNT,
} brume_replica_kind;

typedef enum brume_replica_flag {
    BRUME_REPLICA_IS_ANIMATED = 1 << 0,   /* its first state is no use without a snapshot */
    BRUME_REPLICA_IS_EVERYWHERE = 1 << 1, /* it matters as much from any place */
    BRUME_REPLICA_IS_TERRAIN = 1 << 2,
    BRUME_REPLICA_HAS_NAMED_SMOKE = 1 << 3,
} brume_replica_flag;

typedef struct brume_replica_head {
    uint32_t id, kind, flags;
    uint32_t joint_count;  /* the first is its root in the world; the others are in their parents */
    uint32_t value_count;  /* a model's morph weights, then its kind's settings */
    uint32_t smooth_count; /* of the first values. The others change in steps */
    double size;           /* in its own units */
} brume_replica_head;

typedef struct brume_replica_state {
    brume_trs *joints;
    double *values;
} brume_replica_state;

/* It owns its arrays. */
typedef struct brume_replica {
    brume_replica_head head;
    char *label;
    BRUME_ARRAY(brume_hash) blobs; /* zero where it has none */
    brume_writer details;
    brume_replica_state first; /* snapshots hold what differs from this */
} brume_replica;

static inline brume_replica_state brume_state_copy(const brume_replica_head *head,
                                                   brume_replica_state state) {
    return (brume_replica_state){
        brume_duplicate(state.joints, head->joint_count, sizeof *state.joints),
        brume_duplicate(state.values, head->value_count, sizeof *state.values)};
}

static inline void brume_state_free(brume_replica_state state) {
    free(state.joints);
    free(state.values);
}

static inline void brume_replica_free(brume_replica *replica) {
    free(replica->label);
    free(replica->blobs.items);
    free(replica->details.items);
    brume_state_free(replica->first);
}

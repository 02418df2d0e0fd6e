/* A world at one moment, flattened into the arrays that a renderer reads. The world owns all of
 * it, and it is valid until the world next changes. Space is the world's, in metres. */
#pragma once

#include "format/field.h"
#include "format/fluid_layout.h"
#include "format/material.h"
#include "format/mesh.h"
#include "format/sky.h"
#include "format/texture.h"
#include "format/volume.h"
#include "sea/sea.h"

#include <brume/types.h>

/* A serial names one immutable piece of data for the life of the world, and is never 0, so a
 * renderer can tell what it already holds. */
typedef struct brume_snapshot_mesh {
    uint64_t serial;
    const brume_mesh_data *data; /* null for a level of detail that is not in memory */
} brume_snapshot_mesh;

typedef struct brume_snapshot_texture {
    uint64_t serial;
    const brume_texture_data *data;
} brume_snapshot_texture;

/* The light groups that always exist. Named ones follow. */
enum {
    BRUME_GROUP_OF_EMITTERS,
    BRUME_GROUP_OF_LIGHTS,
    BRUME_GROUP_OF_SKY,
    BRUME_FIRST_NAMED_GROUP
};

/* One drawn copy of a mesh that has triangles. Its transform is finite but may be singular. */
typedef struct brume_placement {
    brume_affine world_from_mesh;          /* includes the mesh's `origin` */
    brume_affine previous_world_from_mesh; /* before its latest move; equal when it is new */
    uint32_t mesh;
    uint32_t first_material_slot; /* part n has materials[material_slots[first + n]] */
    /* For the id AOV: from 1, and constant while it exists. An aggregate's part n has that of the
     * source part that it stands for, part_ids[id + n]. */
    uint32_t id;
    uint32_t level;       /* of an aggregate, plus one; 0 for a source */
    uint32_t pose;        /* BRUME_NONE if it does not deform */
    uint32_t light_group; /* of what it emits */
    brume_matte matte;
    bool movable; /* it is animated, or has moved since it was created */
} brume_placement;

/* The deformation of one placement. Morphs apply first. Null where the mesh has none. */
typedef struct brume_pose {
    uint32_t placement;
    const brume_matrix *mesh_from_bind, *previous_mesh_from_bind; /* joint_count of them */
    const float *morph_weights, *previous_morph_weights;          /* morph_count of them */
    brume_box bounds_mesh;
} brume_pose;

typedef enum brume_snapshot_light_kind {
    BRUME_SNAPSHOT_SUN,
    BRUME_SNAPSHOT_POINT,
    BRUME_SNAPSHOT_SPOT,
    BRUME_SNAPSHOT_RECTANGLE, /* glows evenly on the side that `direction` leaves */
    BRUME_SNAPSHOT_TUBE,      /* a row of point lamps along cross(direction, up) */
} brume_snapshot_light_kind;

typedef enum brume_snapshot_light_flag {
    BRUME_SNAPSHOT_SKIPS_SURFACES = 1 << 0,
    BRUME_SNAPSHOT_SKIPS_VOLUMES = 1 << 1,
    BRUME_SNAPSHOT_SKIPS_FOG = 1 << 2,
    BRUME_SNAPSHOT_NO_OPAQUE_SHADOWS = 1 << 3,
    BRUME_SNAPSHOT_NO_VOLUME_SHADOWS = 1 << 4, /* neither smoke nor fog dims it on its way */
    BRUME_SNAPSHOT_CHOSEN_ONLY = 1 << 5,       /* it lights only `chosen_ids`, and no media */
    BRUME_SNAPSHOT_PART_OF_SKY = 1 << 6,       /* the sun that was found in the sky's picture */
    BRUME_SNAPSHOT_PART_OF_FIRE = 1 << 7,      /* stands for the glow of a volume */
} brume_snapshot_light_flag;

typedef struct brume_snapshot_light {
    uint64_t id;    /* constant while it exists, and unique among the lights */
    uint32_t flags; /* brume_snapshot_light_flag */
    brume_snapshot_light_kind kind;
    brume_dvec3 position;
    brume_dvec3 direction; /* of travel; unit length */
    brume_dvec3 up;        /* unit length, at right angles to `direction` */
    /* Times its colour: lux for a sun, else candela; a rectangle's as seen head on from afar. */
    brume_vec3 intensity;
    double width_m, height_m; /* a rectangle's; a tube's length is width_m */
    double radius_m;
    double range_m; /* KHR_lights_punctual's; 0 lets the renderer derive it */
    double sun_diameter_radians, inner_half_angle_radians, outer_half_angle_radians;
    /* A colour texture that tints a lamp: its index plus one, or 0. A spot's or a rectangle's spans
     * the outer angle, upright as the lamp sees it. Others' is equirectangular, centred on
     * `direction`. */
    uint32_t projector;
    const uint32_t *chosen_ids; /* placements' ids, rising */
    uint32_t chosen_count;
    uint32_t light_group;
    uint64_t fire; /* the `owner` of the media whose glow it stands for */
} brume_snapshot_light;

enum {
    BRUME_SNAPSHOT_MAX_FOGS = 8
};

/* Its extinction at height y is extinction_per_m * exp(-falloff_per_m * max(y - base_m, 0)). */
typedef struct brume_snapshot_fog {
    double extinction_per_m; /* above 0 */
    double base_m, falloff_per_m;
    brume_vec3 albedo;
    float anisotropy;
    bool bounded;
    brume_box bounds;
    double sun_reach_m; /* how much of an unbounded fog a sun's light crosses */
} brume_snapshot_fog;

enum {
    BRUME_GLOW_STEPS = 64
};

/* The light that a medium gives off along a metre, at evenly spaced values of its channel from
 * `low` to `high`, with straight lines between. There is none below `low`. */
typedef struct brume_snapshot_glow {
    float low, high;
    brume_vec3 nits_per_m[BRUME_GLOW_STEPS];
} brume_snapshot_glow;

/* One medium: a scalar channel, not empty, of one frame of a volume. Media add, so a volume's fire
 * is one beside its smoke, and a blend of two frames is two. The transform has an inverse. */
typedef struct brume_snapshot_volume {
    uint64_t owner; /* the same for all the media of one volume */
    uint64_t frame_serial;
    const brume_volume_frame *frame;
    brume_channel channel;
    /* Only for a fluid. Its frame then has no arrays: they are on the device, under its serial. */
    bool is_fluid;
    const brume_brick_summary *summaries; /* of each cell, from a step or so ago; may be null */
    brume_affine world_from_volume;
    float extinction_per_m; /* for a value of 1; 0 if it only glows */
    brume_vec3 albedo;
    bool is_colored; /* the frame's colour channel, not empty, multiplies the albedo */
    /* Two Henyey-Greenstein lobes. The second has `second_lobe_share` of the light. */
    float anisotropy, second_anisotropy, second_lobe_share;
    float multiple_scattering;       /* from 0 to 1 */
    const brume_snapshot_glow *glow; /* may be null */
    float glow_scale;
    /* A point x shows what the channel has at x - t v(x), with t spread evenly over `blur_seconds`
     * around `advection_seconds`. v is the frame's velocity channel, taken as the file's units of
     * length a second. Both are 0 if that channel is empty. */
    float advection_seconds, blur_seconds;
    /* About how far what it shows has moved since the snapshot before. */
    float travel_m;
} brume_snapshot_volume;

typedef struct brume_snapshot_sky {
    uint64_t serial;
    const brume_sky_data *data; /* null for a uniform sky */
    brume_vec3 color;           /* nits of a uniform sky, or a factor on `data` */
    double rotation_radians;    /* about +Y */
    /* A planet's air in place of both, lit by the first two suns, whose intensity is then that
     * above it. `color` is a factor on its radiance. */
    bool is_atmosphere;
    float haze; /* multiplies the aerosols of a clear day */
    float
        aerial_perspective; /* multiplies distances in the scene; with 0 it is also at sea level */
    brume_vec3 ground_albedo;
    uint32_t light_group;
} brume_snapshot_sky;

typedef struct brume_snapshot_field {
    uint64_t serial;
    const brume_field_data *data; /* null: a free slot */
} brume_snapshot_field;

typedef enum brume_occluder_kind {
    BRUME_OCCLUDER_NONE, /* a free slot */
    BRUME_OCCLUDER_FIELD,
    BRUME_OCCLUDER_CAPSULE
} brume_occluder_kind;

/* Something that hides the sky, for distance-field ambient occlusion. */
typedef struct brume_occluder {
    brume_occluder_kind kind;
    uint32_t field;
    brume_affine world_from_field; /* invertible */
    brume_dvec3 ends[2];
    double radius_m; /* a capsule's, in the world */
} brume_occluder;

typedef struct brume_snapshot {
    /* Counts from 1, and rises whenever anything has changed since the last snapshot. */
    uint32_t revision;
    /* The latest that brought more than detail which had been on its way: levels, distance fields
     * and the frames of volumes. */
    uint32_t edit_revision;
    /* The revision at which the meshes, or the number, order or material slots of the placements
     * last changed. */
    uint32_t structure_revision;
    /* The revision at which the materials or the list of textures last changed. */
    uint32_t material_revision;
    /* The revision at which levels of detail last came or went, or placements last changed theirs.
     * Such a placement counts as moved, and has another mesh and other material slots. */
    uint32_t level_revision;
    double time_seconds;
    brume_box bounds; /* holds the placements and volumes; may be loose */

    const brume_snapshot_mesh *meshes;
    const brume_snapshot_texture *textures;
    const brume_material_data *materials;
    const uint32_t *material_slots;
    const brume_placement *placements;
    const uint32_t *part_ids;
    /* For each placement: the revision at which its transform or pose last changed. */
    const uint32_t *moved_revisions;
    const brume_pose *poses;
    const brume_snapshot_light *lights;
    const brume_snapshot_volume *volumes;
    const brume_snapshot_fog *fogs;
    uint32_t mesh_count, texture_count, material_count, material_slot_count, placement_count;
    uint32_t part_id_count, pose_count, light_count, volume_count, fog_count;

    /* Empty until a viewer wants them. Both keep their slots, and there are never fewer slots of
     * occluders than before while they are wanted. */
    const brume_snapshot_field *fields;
    const brume_occluder *occluders;
    /* For each slot of an occluder: the revision at which it last appeared, moved or was freed. */
    const uint32_t *occluder_revisions;
    uint32_t field_count, occluder_count;
    uint32_t occluder_revision; /* the latest of those */

    brume_snapshot_sky sky;
    const brume_sea *sea;                                  /* null if there is no water */
    const char *light_group_names[BRUME_MAX_LIGHT_GROUPS]; /* null where there is none */
} brume_snapshot;

/* A camera for one picture size. It looks along its -Z with +Y up. */
typedef struct brume_camera_data {
    brume_affine world_from_camera; /* a rotation and a translation */
    bool orthographic;
    /* The point (x, y, -d) lands at pixel (cx + fx x / d, cy - fy y / d), with d = 1 if the camera
     * is orthographic. The top left pixel's centre is (0.5, 0.5). */
    double fx, fy, cx, cy;
    double near_m;              /* 0 lets the renderer choose from the scene's size */
    double aperture_m, focus_m; /* both 0, or neither */
} brume_camera_data;

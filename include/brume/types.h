/* Handles and the descriptors of what a scene holds. This header is plain data only.
 *
 * Space is glTF's: metres, right-handed, +Y up. Angles are degrees and times are seconds. Colours
 * are linear Rec. 709. Light is photometric: lux, candela and nits (cd/m2).
 *
 * Every descriptor starts with `struct_size`, which the caller sets to its sizeof. A field left at
 * zero takes its default. A call copies what it needs: nothing that a descriptor points to has to
 * outlive the call. A `label` names the object in messages. */
#ifndef BRUME_TYPES_H
#define BRUME_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Names one object of one context. Zero is null. The id of a destroyed object never names another:
 * calls refuse it with BRUME_ERROR_HANDLE. */
typedef uint64_t brume_id;

/* clang-format off */
/* Resources: data that any number of objects may share. */
typedef struct brume_model { brume_id id; } brume_model;
typedef struct brume_mesh { brume_id id; } brume_mesh;
typedef struct brume_texture { brume_id id; } brume_texture;
typedef struct brume_material { brume_id id; } brume_material;
typedef struct brume_grid { brume_id id; } brume_grid;
typedef struct brume_sky { brume_id id; } brume_sky;

/* What stands in the scene. */
typedef struct brume_instance { brume_id id; } brume_instance;
typedef struct brume_group { brume_id id; } brume_group;
typedef struct brume_light { brume_id id; } brume_light;
typedef struct brume_volume { brume_id id; } brume_volume;
typedef struct brume_emitter { brume_id id; } brume_emitter;
typedef struct brume_fog { brume_id id; } brume_fog;
typedef struct brume_camera { brume_id id; } brume_camera;

/* A scene file that stays open. */
typedef struct brume_document { brume_id id; } brume_document;

/* What makes and keeps pictures. */
typedef struct brume_view { brume_id id; } brume_view;
typedef struct brume_movie { brume_id id; } brume_movie;
/* clang-format on */

/* Names the fields that a track can drive, and those whose default is not zero. Where zero itself
 * is meant, as for a lamp that is off, set the field's bit in the descriptor's `literal`. */
typedef enum brume_field {
    BRUME_FIELD_POSITION = 1 << 0,
    BRUME_FIELD_ROTATION = 1 << 1,
    BRUME_FIELD_SCALE = 1 << 2,
    BRUME_FIELD_DIRECTION = 1 << 3,
    BRUME_FIELD_TARGET = 1 << 4,
    BRUME_FIELD_UP = 1 << 5,
    BRUME_FIELD_FOV = 1 << 6,
    BRUME_FIELD_COLOR = 1 << 7,
    BRUME_FIELD_INTENSITY = 1 << 8,
    BRUME_FIELD_ANGLE = 1 << 9,
    BRUME_FIELD_DENSITY = 1 << 10,
    BRUME_FIELD_ALBEDO = 1 << 11,
    BRUME_FIELD_SPEED = 1 << 12,
    BRUME_FIELD_OPACITY = 1 << 13,
    BRUME_FIELD_ROUGHNESS = 1 << 14,
    BRUME_FIELD_SPECULAR = 1 << 15,
    BRUME_FIELD_HAZE = 1 << 16,
    BRUME_FIELD_AERIAL_PERSPECTIVE = 1 << 17,
    BRUME_FIELD_MULTIPLE_SCATTERING = 1 << 18,
    BRUME_FIELD_VELOCITY_SCALE = 1 << 19,
} brume_field;

/* Resources ------------------------------------------------------------------------------------ */

typedef struct brume_model_desc {
    size_t struct_size;
    const char *label;
    const char *path; /* glTF, GLB, OBJ, FBX, PLY or STL */
    /* The URL of an asset's version on a content service, which needs <brume/net.h>. A `path` is
     * then optional, and stands in while the service is away. */
    const char *asset;
} brume_model_desc;

enum {
    BRUME_MAX_TERRAIN_M = 100000000 /* the limit of a terrain's lengths and heights */
};

/* A model made of a heightmap, in tiles that have levels of detail. It is centred on its origin,
 * with the picture's top row towards -Z, and its UVs span it. Its own colours put the sea at 0. */
typedef struct brume_terrain_desc {
    size_t struct_size;
    const char *label;
    const char *path; /* a grey picture: best a 16-bit PNG or an EXR */
    /* Along X and Z, between the middles of the outermost pixels. If one is 0, pixels are square;
     * if both are, they are a metre apart. */
    double size_m[2];
    /* Of black and of white, or of the floats 0 and 1. If both are 0, floats are metres, and other
     * pictures rise from 0 to a tenth of the longer side. */
    double heights_m[2];
    const char *color_path; /* a picture to drape over it; by default sand, rock and plants */
    /* If not 0, ground at a height of 0 or less shelves down to this depth, away from land. */
    double sea_floor_m;
    double tolerance_m; /* of the triangles' heights; about the heightmap's own precision */
} brume_terrain_desc;

/* Triangles with one material. Arrays are tightly packed, and only `positions` is required. */
typedef struct brume_part_desc {
    size_t struct_size;
    uint32_t vertex_count;
    uint32_t index_count;
    const uint32_t *indices; /* 3 a triangle, counter-clockwise; null means 0, 1, 2, ... */
    const float *positions;  /* 3 a vertex */
    const float *normals;    /* 3; flat shaded without */
    const float *tangents;   /* 4, as in glTF */
    const float *uvs;        /* 2; (0, 0) is a texture's top left corner */
    const float *colors;     /* 4, linear */
    brume_material material; /* that of a zeroed brume_material_desc by default */
} brume_part_desc;

enum {
    BRUME_MAX_MESH_PARTS = 1 << 20
};

typedef struct brume_mesh_desc {
    size_t struct_size;
    const char *label;
    const brume_part_desc *parts;
    size_t part_count;
} brume_mesh_desc;

typedef enum brume_texels {
    BRUME_TEXELS_COLOR,  /* sRGB, with straight alpha */
    BRUME_TEXELS_DATA,   /* linear */
    BRUME_TEXELS_NORMAL, /* a tangent-space normal map, as in glTF */
} brume_texels;

/* Give either `path` or `rgba`. */
typedef struct brume_texture_desc {
    size_t struct_size;
    const char *label;
    const char *path; /* PNG, JPEG or WebP */
    brume_texels texels;
    uint32_t width, height;
    const uint8_t *rgba; /* 4 bytes a texel, top row first */
    const char *asset;   /* as in brume_model_desc */
} brume_texture_desc;

typedef enum brume_alpha {
    BRUME_ALPHA_OPAQUE,
    BRUME_ALPHA_MASK,
    BRUME_ALPHA_BLEND,
} brume_alpha;

/* glTF's metallic-roughness material. Textures repeat, and multiply their factors. */
typedef struct brume_material_desc {
    size_t struct_size;
    const char *label;
    uint32_t literal; /* COLOR, OPACITY, ROUGHNESS, SPECULAR */
    brume_alpha alpha;
    double color[3]; /* white */
    double opacity;  /* 1 */
    double metallic;
    double roughness;    /* 0.5 */
    double specular;     /* 1; a literal 0 is exactly Lambertian */
    double ior;          /* 1.5 */
    double alpha_cutoff; /* 0.5 */
    double emission_nits[3];
    bool double_sided;
    bool unlit;
    brume_texture color_texture;              /* BRUME_TEXELS_COLOR */
    brume_texture metallic_roughness_texture; /* BRUME_TEXELS_DATA: green rough, blue metallic */
    brume_texture normal_texture;             /* BRUME_TEXELS_NORMAL */
    brume_texture emission_texture;           /* BRUME_TEXELS_COLOR */
    double transmission;                      /* the share that is thin glass, tinted by `color` */
} brume_material_desc;

/* The voxels of a volume, still or animated. Give either `path`, or at least one of `values`,
 * `temperatures` and `flames`. */
typedef struct brume_grid_desc {
    size_t struct_size;
    const char *label;
    /* A .vdb, a .bvol, or a sequence of .vdb files: a folder, or a name with ####, %04d or $F4. */
    const char *path;
    const char *grid_name; /* which grid of a .vdb is the density; the likeliest by default */
    uint32_t bits;         /* a sample of density: 2, 4 (the default) or 8 */
    uint32_t counts[3];    /* of `values` along x, y and z */
    const float *values;   /* densities, along x first, then y */
    double voxel_size[3];  /* 1 */
    double origin[3];      /* the centre of the first voxel */
    /* More channels, laid out like `values`. */
    const float *temperatures, *flames;
    const float *colors;     /* 3 a voxel */
    const float *velocities; /* 3 a voxel: the units of `voxel_size` a second */
    /* For an animation: writes one frame into the arrays above. It is called for each frame in turn
     * before the grid's creation returns, and must not use the context. */
    void (*fill_frame)(void *user, uint32_t frame);
    void *user;
    uint32_t frame_count; /* 1 */
    const char *asset;    /* as in brume_model_desc */
} brume_grid_desc;

/* An equirectangular picture of the surroundings. Give either `path` or `rgb`. */
typedef struct brume_sky_desc {
    size_t struct_size;
    const char *label;
    const char *path; /* .hdr or .exr */
    uint32_t width, height;
    const float *rgb;  /* nits, 3 a pixel, top row first */
    const char *asset; /* as in brume_model_desc */
} brume_sky_desc;

/* The scene ------------------------------------------------------------------------------------ */

/* Scales, rotates, then moves. Zeroed, it changes nothing. This struct never grows. */
typedef struct brume_transform {
    double position[3];
    double rotation[3];   /* about the fixed X, Y and Z axes, in that order */
    double quaternion[4]; /* x, y, z, w; if not zero, it turns the object before `rotation` does */
    double scale[3];      /* 1, 1, 1 if all three are zero and SCALE is not literal */
    /* If not zero, it applies before all of the above. Column by column, as in glTF. */
    double matrix[16];
} brume_transform;

/* Brings a file's own space to metres with +Y up, before the object's transform applies. The steps
 * run in this order, on the bounds of the whole animation. This struct never grows. */
typedef struct brume_fit {
    double units_m; /* the length of one unit of the file; 1 */
    /* Scales uniformly to just fit a box. A side of 0 is free, so {0, 2, 0} is two metres tall. */
    double size_m[3];
    bool stand; /* the middle of the underside becomes the origin, so it stands on `position` */
    bool z_up;  /* before any other step, turns the file's +Z to +Y */
} brume_fit;

/* For an instance that stands for something in the footage that the picture will be laid over. It
 * casts shadows and hides what lies behind it, but has no colour of its own. */
typedef enum brume_matte {
    BRUME_MATTE_NONE,
    BRUME_MATTE_HOLDOUT,        /* it has no alpha either */
    BRUME_MATTE_SHADOW_CATCHER, /* its alpha is the share of its light that shadows take */
} brume_matte;

/* Each source of light belongs to a group, whose light a frame can give back apart. The groups
 * "emitters", "lights" and "sky" always exist, and any other while a descriptor names it. A name
 * has letters, digits and underscores. */
enum {
    BRUME_MAX_LIGHT_GROUPS = 16,
    BRUME_MAX_LIGHT_GROUP_LENGTH = 23
};

/* The common root of some instances. From afar they are drawn as one aggregate, with levels of
 * detail that all equal groups share. Moving the group, moving a movable member and changing a
 * material's factors are free. Any other change to a member builds another aggregate. */
typedef struct brume_group_desc {
    size_t struct_size;
    const char *label;
    uint32_t literal;      /* SCALE */
    bool latency_critical; /* it is always drawn from its source, so every edit shows at once */
    brume_transform transform;
    bool floats; /* as in brume_instance_desc */
} brume_group_desc;

enum {
    BRUME_MAX_FIELD_RESOLUTION = 8
};

/* A model or a mesh in the scene, with the model's lights and cameras. Give one of the two. */
typedef struct brume_instance_desc {
    size_t struct_size;
    const char *label;
    uint32_t literal; /* SCALE, SPEED */
    bool hidden;
    brume_model model;
    brume_mesh mesh;
    brume_material material; /* replaces every material */
    brume_transform transform;
    brume_fit fit;
    /* The animation to play, by name or by number from 1. By default: all of them if no two move
     * the same thing, else the first. Its own time is (time - start_seconds) * speed. */
    const char *clip_name;
    uint32_t clip_number;
    bool at_rest;   /* plays nothing */
    bool play_once; /* holds the last pose instead of looping */
    double start_seconds;
    double speed; /* 1 */
    /* Of its lights and its emissive or unlit surfaces; "lights" and "emitters". */
    const char *light_group;
    brume_matte matte;
    brume_group group;     /* `transform` is then relative to it; it lasts as long as its members */
    bool movable;          /* within its group; one with a track is movable anyway */
    bool slim;             /* it is a group by itself */
    bool latency_critical; /* as in brume_group_desc */
    /* Waves lift and tilt it. `transform` is its place on still water. */
    bool floats;
    /* These three shape its distance field, which only the option gi=dfao uses. */
    double field_resolution; /* multiplies the voxels along each side, from 1/8 to 8; 1 */
    bool field_two_sided;    /* the field is soft and has no inside, as suits foliage and sheets */
    bool no_occlusion;       /* it has none, and so hides no sky */
} brume_instance_desc;

typedef enum brume_light_kind {
    BRUME_LIGHT_POINT,
    BRUME_LIGHT_SPOT,
    BRUME_LIGHT_SUN,
    BRUME_LIGHT_RECTANGLE, /* glows on the side that `direction` leaves; `intensity` is head on */
    BRUME_LIGHT_TUBE,      /* lies at right angles to both `direction` and `up` */
} brume_light_kind;

typedef struct brume_light_desc {
    size_t struct_size;
    const char *label;
    uint32_t literal; /* COLOR, INTENSITY, ANGLE */
    brume_light_kind kind;
    double position[3];
    double direction[3];      /* the way the light travels, of any length; straight down */
    double color[3];          /* white */
    double intensity;         /* 100,000 lux for a sun, else 100 candela */
    double angle;             /* a sun's angular diameter; 0.53 */
    double radius_m;          /* makes a point or a spot a sphere; a tube's thickness */
    double range_m;           /* as in KHR_lights_punctual; to where it no longer shows */
    double inner_angle;       /* a spot's half angles */
    double outer_angle;       /* 45 */
    double up[3];             /* +Y, or -Z where that is along `direction` */
    double width_m, height_m; /* a rectangle's, with the height along `up`; 1 */
    double length_m;          /* a tube's; 1 */
    /* BRUME_TEXELS_COLOR that tint a lamp's light. A spot's or a rectangle's picture spans
     * `outer_angle`, upright as the lamp sees it. Others' is equirectangular, centred on
     * `direction`. The lamp shines plainly until the texture is ready. */
    brume_texture projector;
    /* If there are any, it lights these instances and nothing else. */
    const brume_instance *only_instances;
    size_t only_instance_count;
    bool ignores_surfaces, ignores_volumes, ignores_fog;
    bool no_opaque_shadows;
    bool no_volume_shadows;  /* neither volumes nor fog dim it on its way */
    const char *light_group; /* "lights" */
} brume_light_desc;

/* Which channel of a grid glows. */
typedef enum brume_fire {
    /* NONE for a grid that was given a `grid_name`; otherwise as LIKELIEST, but NONE where the
     * temperature looks like that of warm smoke, or there is nothing to glow. */
    BRUME_FIRE_DEFAULT,
    BRUME_FIRE_NONE,
    BRUME_FIRE_LIKELIEST, /* the flame, unless it is empty; else the temperature */
    BRUME_FIRE_FLAME,
    BRUME_FIRE_TEMPERATURE,
    BRUME_FIRE_DENSITY,
} brume_fire;

/* This struct never grows. */
typedef struct brume_ramp_stop {
    double position; /* from 0 to 1, and rising */
    double color[3];
} brume_ramp_stop;

/* What shows between two frames of a volume. */
typedef enum brume_frame_blend {
    BRUME_FRAME_BLEND_DEFAULT, /* ON if `speed` slows it down */
    BRUME_FRAME_BLEND_OFF,     /* the earlier one */
    BRUME_FRAME_BLEND_ON,      /* both, carried along their velocities to this moment */
} brume_frame_blend;

typedef struct brume_volume_desc {
    size_t struct_size;
    const char *label;
    uint32_t literal; /* SCALE, DENSITY, ALBEDO, INTENSITY, SPEED, and the two named below */
    bool hidden;
    bool loop; /* otherwise the first and last frames hold */
    brume_grid grid;
    brume_transform transform;
    brume_fit fit;
    /* Extinction per world metre for a grid value of 1, whatever the scale. By default it is chosen
     * from the volume's size and values, so that it looks like smoke; bare fire gets none. */
    double density;
    double albedo[3];     /* scattering over extinction; 0.97, 0.35 by a fire, 1 with colours */
    double anisotropy;    /* Henyey-Greenstein g, between -1 and 1 */
    double start_seconds; /* when the first frame shows */
    double fps;           /* the rate of a .bvol, else 24 */

    double speed;           /* its own time is (time - start_seconds) * speed; 1 */
    double shutter_seconds; /* blurs it along its velocities */
    /* Brings velocities to the grid's units of length a second. For a sequence of files it is
     * measured from how the smoke moves. A literal VELOCITY_SCALE of 0 ignores them. */
    double velocity_scale;
    brume_frame_blend blend;

    bool ignores_colors;        /* otherwise the grid's colours multiply the albedo */
    double second_anisotropy;   /* of a second lobe of the phase function */
    double second_lobe_share;   /* of the scattered light, from 0 to 1 */
    double multiple_scattering; /* its strength, from a literal MULTIPLE_SCATTERING of 0 to 1; 1 */

    brume_fire fire;
    bool fire_lights_nothing; /* otherwise lamps that follow the glow light the scene */
    double fire_intensity;    /* about the nits of the thick of the fire, at any scale; 20,000 */
    double fire_range[2];     /* the values where the glow starts and peaks; from the grid's */
    /* The black body at those two: the values themselves if they are kelvin, else 1,100 and 2,500.
     */
    double fire_kelvin[2];
    const brume_ramp_stop *fire_ramp; /* colours over `fire_range`, in place of a black body */
    size_t fire_ramp_count;
} brume_volume_desc;

enum {
    BRUME_MAX_FOGS = 8
};

/* Fogs add where they overlap. */
typedef struct brume_fog_desc {
    size_t struct_size;
    const char *label;
    uint32_t literal;                    /* DENSITY, ALBEDO */
    double density;                      /* extinction per metre; 0.02 */
    double albedo[3];                    /* scattering over extinction; 1 */
    double anisotropy;                   /* Henyey-Greenstein g, between -1 and 1 */
    double bounds_min[3], bounds_max[3]; /* the box that it fills; everywhere */
    /* Above the base, it thins by a factor of e over each `falloff_height_m`; by default never. */
    double base_height_m, falloff_height_m;
    double sun_reach_m; /* how much of a fog without bounds a sun's light crosses; 30 */
} brume_fog_desc;

/* What lies beyond everything: a sky resource, the atmosphere, or else a uniform colour. The sun
 * in a sky resource becomes a light of its own, so that it casts shadows. */
typedef struct brume_environment_desc {
    size_t struct_size;
    uint32_t literal; /* INTENSITY, HAZE, AERIAL_PERSPECTIVE, ALBEDO */
    brume_sky sky;
    double color[3];  /* nits, when there is no `sky`; black */
    double intensity; /* multiplies any of them; 1 */
    double rotation;  /* of `sky`, about +Y */
    /* The Earth's air, lit by the scene's first two suns, whose intensity is then that above the
     * air. A scene with no sun gets that of daylight. */
    bool atmosphere;
    double haze;               /* multiplies the aerosols of a clear day; 1 */
    double aerial_perspective; /* multiplies the air between the camera and the scene; 1 */
    double ground_albedo[3];   /* of the planet; 0.15 */
    const char *light_group;   /* of all its light, and of the sun that it brings; "sky" */
} brume_environment_desc;

typedef enum brume_aim {
    /* LOOK_AT if a position or target is given or driven; else MODEL if there is such a camera;
     * else FRAME. */
    BRUME_AIM_DEFAULT,
    BRUME_AIM_LOOK_AT,
    /* The first camera in `instance`, or in any instance. It follows its node, and keeps its own
     * lens unless the descriptor gives one. */
    BRUME_AIM_MODEL,
    /* Everything, over its whole animation, from a three-quarter angle. It frames anew when
     * instances or volumes are created, updated or destroyed, but not when they are moved. */
    BRUME_AIM_FRAME,
} brume_aim;

typedef enum brume_projection {
    BRUME_PROJECTION_PERSPECTIVE,
    BRUME_PROJECTION_ORTHOGRAPHIC,
    BRUME_PROJECTION_INTRINSICS,
} brume_projection;

typedef struct brume_camera_desc {
    size_t struct_size;
    const char *label;
    brume_aim aim;
    brume_projection projection;
    brume_instance instance;
    double position[3];
    double target[3];
    double up[3];    /* +Y */
    double fov;      /* perspective: vertical, whole angle; 40 */
    double height_m; /* orthographic: of the view; what `fov` spans at the target by default */
    /* Intrinsics, in pixels, with +y down and the top left pixel's centre at (0.5, 0.5). By default
     * `fy` is `fx`, and a principal point of (0, 0) is the picture's middle. */
    double fx, fy, cx, cy;
    double near_m; /* chosen from the scene's size by default */
    /* Depth of field: the diameter of the lens, and the planar depth that is sharp. That is the
     * target's by default; a camera that has no target is sharp everywhere without it. */
    double aperture_m, focus_m;
} brume_camera_desc;

typedef enum brume_curve {
    BRUME_CURVE_LINEAR,
    BRUME_CURVE_SMOOTH, /* a cubic through the keys, with continuous velocity */
    BRUME_CURVE_STEP,
} brume_curve;

/* Keyframes that drive one field of an object in place of its descriptor's value.
 *
 *   instance  POSITION, ROTATION, SCALE
 *   group     POSITION, ROTATION, SCALE
 *   volume    POSITION, ROTATION, SCALE, DENSITY, ALBEDO, and its fire's INTENSITY
 *   emitter   POSITION, INTENSITY
 *   fog       DENSITY, ALBEDO
 *   light     POSITION, DIRECTION, UP, COLOR, INTENSITY
 *   camera    POSITION, TARGET, UP, FOV */
typedef struct brume_track_desc {
    size_t struct_size;
    brume_field field;
    brume_curve curve;
    bool loop; /* repeats from the first key to the last; otherwise those two hold */
    size_t key_count;
    const double *times;  /* rising */
    const double *values; /* for each key, as many as the field has: 1 or 3 */
} brume_track_desc;

/* A straight line through the scene's volumes and fogs. Surfaces do not block it. */
typedef struct brume_transmittance_desc {
    size_t struct_size;
    double from[3], to[3];
    bool ignores_volumes, ignores_fog;
} brume_transmittance_desc;

/* Answers -------------------------------------------------------------------------------------- */
/* The caller sets `struct_size`, and the library fills what fits. */

/* The reach of something over its whole animation. */
typedef struct brume_extent {
    size_t struct_size;
    double min[3], max[3];   /* min > max if it is empty */
    double duration_seconds; /* until all of it has played once; 0 if it is still */
} brume_extent;

/* A volume at the current time. */
typedef struct brume_volume_info {
    size_t struct_size;
    double density;     /* the one in use, which may have been chosen for it */
    double lag_seconds; /* by which a fluid's simulation is behind its own time */
    bool glows;
} brume_volume_info;

/* A camera at the current time, for one picture size. It looks along its -Z with +Y up. */
typedef struct brume_camera_state {
    size_t struct_size;
    bool orthographic;
    double world_from_camera[16]; /* column by column */
    /* The point (x, y, -d) lands at pixel (cx + fx x / d, cy - fy y / d), with d = 1 if the camera
     * is orthographic. */
    double fx, fy, cx, cy;
    double near_m, aperture_m, focus_m; /* as in brume_camera_desc */
} brume_camera_state;

#endif

/* Writing pictures, movies, packed volumes and levels of detail, and looking into files. Only
 * brume_simulate needs a device. A file appears whole or not at all. */
#ifndef BRUME_FILES_H
#define BRUME_FILES_H

#include "view.h"

typedef struct brume_target_info {
    size_t struct_size;
    /* The brume_output bits to render for it. For an EXR they include the option "aov". */
    uint32_t outputs;
    bool is_movie;
    bool is_numbered; /* the name has a place for a frame's number: ####, %04d or $F4 */
} brume_target_info;

/* What writing to `path` takes, by its name alone: .png, .jpg, .jpeg, .exr or .mp4. */
BRUME_API brume_result brume_target_describe(brume_context *context, const char *path,
                                             brume_target_info *info);

/* Fails if `path` is a model, buffer, texture, volume or sky that the context has loaded. Writing a
 * picture checks this itself; ask sooner to fail before rendering, or for a file of your own. */
BRUME_API brume_result brume_target_check(brume_context *context, const char *path);

typedef enum brume_color_space {
    BRUME_COLOR_SPACE_DEFAULT, /* the option "color_space" */
    BRUME_COLOR_SPACE_REC709,
    BRUME_COLOR_SPACE_ACESCG,
} brume_color_space;

typedef struct brume_write_desc {
    size_t struct_size;
    const char *path;
    bool numbered; /* puts `number` in the place that the path has for it */
    int64_t number;
    brume_color_space color_space; /* of an EXR's colour layers */
    /* The call copies the picture and returns, and other threads encode and write it. It waits only
     * while they hold 8 pictures, one for each core, or 512 MiB of pixels. */
    bool background;
} brume_write_desc;

/* A PNG or JPEG holds `display`; a JPEG, like a movie, lays a transparent one over black. An EXR
 * holds every other output that the picture has, as R, G, B, A, Z, normal.X/Y/Z, albedo.R/G/B,
 * motion.X/Y, id, transmittance, emission.R/G/B and light_NAME.R/G/B. */
BRUME_API brume_result brume_picture_write(brume_context *context, const brume_picture *picture,
                                           const brume_write_desc *desc);

/* Waits for the pictures that are being written in the background. Their files appear in the order
 * of the calls. When one fails, those after it are dropped, and each further write in the
 * background gives that failure, until this call has given it too. Destroying the context also
 * waits, but tells of no failure. */
BRUME_API brume_result brume_picture_flush(brume_context *context);

typedef struct brume_movie_desc {
    size_t struct_size;
    const char *path; /* .mp4, encoded by the ffmpeg program */
    double fps;       /* the option "fps" */
} brume_movie_desc;

/* The file appears when the movie is finished, which ends the handle whatever the outcome.
 * Destroying the movie abandons it. Every picture needs `display` and the first one's size. */
BRUME_API brume_result brume_movie_create(brume_context *context, const brume_movie_desc *desc,
                                          brume_movie *movie);
BRUME_API brume_result brume_movie_append(brume_context *context, brume_movie movie,
                                          const brume_picture *picture);
BRUME_API brume_result brume_movie_finish(brume_context *context, brume_movie movie);

typedef struct brume_pack_desc {
    size_t struct_size;
    const char *input_path;  /* a .vdb or a sequence, as for brume_grid_desc */
    const char *output_path; /* .bvol */
    const char *grid_name;   /* the density; the likeliest by default */
    uint32_t bits;           /* a sample of density: 2, 4 (the default) or 8 */
    double fps;              /* 24 */
} brume_pack_desc;

BRUME_API brume_result brume_pack(brume_context *context, const brume_pack_desc *desc);

typedef struct brume_simulate_desc {
    size_t struct_size;
    brume_volume volume;     /* that shows a fluid; the scene's first */
    const char *output_path; /* a .bvol, or .vdb files with ####, %04d or $F4 for the number */
    int64_t first_frame;     /* frame k is at k / fps */
    uint32_t frame_count;    /* 1 */
    uint32_t bits;           /* of a .bvol's sample of density: 2, 4 or 8 (the default) */
    double fps;              /* the option "fps" */
} brume_simulate_desc;

/* Plays the scene from the fluid's start, and saves its density and velocity in the grid's own
 * space, and a fire's temperature and flame. It leaves the scene's time at the last frame. */
BRUME_API brume_result brume_simulate(brume_context *context, const brume_simulate_desc *desc);

typedef struct brume_slim_desc {
    size_t struct_size;
    const char *input_path; /* a model */
    /* The folder for lod0.glb, lod1.glb, ... and levels.json, which replace all such files in it.
     * With a `triangle_count`, the .glb file. */
    const char *output_path;
    uint64_t triangle_count; /* if not 0, one level of at most so many, instances counted */
    bool keep_interiors;     /* keeps the surfaces that cannot be seen from outside */
    bool compress;           /* with EXT_meshopt_compression */
} brume_slim_desc;

/* Writes a model's levels of detail as glTF. `json`, which may be null, gets the table that
 * levels.json holds, and lives as the text of brume_file_describe does. */
BRUME_API brume_result brume_slim(brume_context *context, const brume_slim_desc *desc,
                                  const char **json);

/* What a model, volume, volume sequence, sky or texture holds, as a JSON object. The context owns
 * the text, which lives until its next such call. */
BRUME_API brume_result brume_file_describe(brume_context *context, const char *path,
                                           const char **json);

#endif

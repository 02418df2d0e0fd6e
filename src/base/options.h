/* The option table. It feeds the command line, the scene file's "render", --help and
 * docs/options.md. Values go in and come out as text, the same in every locale. */
#pragma once

#include "base/log.h"
#include "base/settings.h"

#include <stddef.h>

typedef enum brume_quality {
    BRUME_QUALITY_LOW,
    BRUME_QUALITY_MEDIUM,
    BRUME_QUALITY_HIGH,
    BRUME_QUALITY_ULTRA,
    BRUME_QUALITY_COUNT,
} brume_quality;

/* The bits of the option "aov". */
typedef enum brume_option_aov {
    BRUME_OPTION_AOV_DEPTH = 1 << 0,
    BRUME_OPTION_AOV_NORMAL = 1 << 1,
    BRUME_OPTION_AOV_ALBEDO = 1 << 2,
    BRUME_OPTION_AOV_MOTION = 1 << 3,
    BRUME_OPTION_AOV_ID = 1 << 4,
    BRUME_OPTION_AOV_TRANSMITTANCE = 1 << 5,
    BRUME_OPTION_AOV_REACTIVE = 1 << 6,
    BRUME_OPTION_AOV_EMISSION = 1 << 7,
    BRUME_OPTION_AOV_LIGHT_GROUPS = 1 << 8,
} brume_option_aov;

typedef enum brume_option_color_space {
    BRUME_OPTION_REC709,
    BRUME_OPTION_ACESCG,
} brume_option_color_space;

typedef enum brume_option_up {
    BRUME_OPTION_UP_AUTO,
    BRUME_OPTION_UP_Y,
    BRUME_OPTION_UP_Z,
} brume_option_up;

/* Who set an option. A later enumerator wins over an earlier one, whichever is set first. */
typedef enum brume_option_source {
    BRUME_OPTION_FROM_PRESET, /* or the default */
    BRUME_OPTION_FROM_SCENE,
    BRUME_OPTION_FROM_USER, /* the command line, or the host program */
} brume_option_source;

enum {
    BRUME_OPTION_MAX_ROWS = 128,
    BRUME_OPTION_TEXT_BYTES = 1024 /* of a value as text, with its terminator */
};

typedef struct brume_frame_range {
    uint32_t first, count; /* a count of 0 is a still */
} brume_frame_range;

/* Plain data: copy it freely. Read the fields; change them only through brume_option_set. */
typedef struct brume_option_values {
    brume_frame_settings frame;
    uint32_t quality;   /* brume_quality */
    uint32_t volume_up; /* brume_option_up */
    double volume_mip_bias;
    uint32_t fire_lamps;
    uint64_t volume_memory_bytes; /* 0 leaves the world its default */
    bool slim;
    uint32_t triangle_budget;
    uint64_t level_budget_bytes; /* 0 has no limit */
    float level_error_px;
    uint32_t samples;
    double time_seconds;
    brume_frame_range frames;
    double fps;
    uint32_t warm_up_frames;
    uint32_t aovs;                            /* brume_option_aov bits */
    uint32_t color_space;                     /* brume_option_color_space */
    char stats_path[BRUME_OPTION_TEXT_BYTES]; /* empty for none */
    char device[BRUME_OPTION_TEXT_BYTES];     /* empty for the best */
    uint64_t store_capacity_bytes;            /* these three: 0 leaves the store its default */
    uint64_t transcoder_memory_bytes;
    double transcoder_seconds;

    uint8_t sources[BRUME_OPTION_MAX_ROWS]; /* brume_option_source, by row */
} brume_option_values;

/* Gives every option its default. */
void brume_option_reset(brume_option_values *values);

/* Parses `text` and stores it, unless a stronger source has set that option. In `name`, '-' and '_'
 * are the same. Fails with BRUME_ERROR_OPTION, naming the nearest known name or value, and then
 * changes nothing. */
bool brume_option_set(brume_option_values *values, brume_option_source source, const char *name,
                      const char *text, brume_error *error);

typedef struct brume_option_text {
    char text[BRUME_OPTION_TEXT_BYTES];
} brume_option_text;

/* Gives the value as brume_option_set would take it. */
bool brume_option_get(const brume_option_values *values, const char *name, brume_option_text *value,
                      brume_error *error);

/* `name` must be known. */
brume_option_source brume_option_source_of(const brume_option_values *values, const char *name);

/* Gives the options that this source has set their presets or defaults again. */
void brume_option_forget(brume_option_values *values, brume_option_source source);
/* The same for one option, whoever has set it. */
bool brume_option_unset(brume_option_values *values, const char *name, brume_error *error);

/* Takes over every option that `other` was given, with its source, as brume_option_set would. */
void brume_option_merge(brume_option_values *values, const brume_option_values *other);

/* A row as people read it. The strings are static. */
typedef struct brume_option_row {
    const char *name;
    const char *group; /* rows of one group are adjacent */
    const char *help;
    const char *default_text;                 /* null if the presets give it */
    const char *presets[BRUME_QUALITY_COUNT]; /* null unless they do */
    bool is_switch;                           /* true or false; `--NAME` alone means true */
    char accepts[512];                        /* its type and range, in words */
    bool is_number, is_whole;
    double minimum, maximum;
    const char *const *choices;
} brume_option_row;

size_t brume_option_row_count(void);
brume_option_row brume_option_row_at(size_t index);

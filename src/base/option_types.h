/* How each kind of option is read, written and described. It is private to base/. */
#pragma once

#include "base/options.h"

typedef struct brume_option_definition brume_option_definition;

typedef struct brume_option_type {
    /* On failure `field` is unchanged, and the error is set only if there is more to say than what
     * the option accepts. */
    bool (*parse)(const brume_option_definition *row, const char *text, void *field,
                  brume_error *error);
    void (*print)(const brume_option_definition *row, const void *field, brume_option_text *value);
    void (*describe)(const brume_option_definition *row, brume_option_text *words);
} brume_option_type;

struct brume_option_definition {
    const char *group, *name;
    const brume_option_type *type;
    size_t offset; /* of its field in brume_option_values */
    const char *default_text, *help;
    const char *presets[BRUME_QUALITY_COUNT];
    double minimum, maximum;
    const char *const *choices; /* in the order of their values, ending with a null */
};

extern const brume_option_definition brume_option_rows[];

extern const brume_option_type brume_option_switch, /* bool */
    brume_option_integer,                           /* uint32_t */
    brume_option_float,                             /* float */
    brume_option_color,                             /* float[3] */
    brume_option_double,                            /* double */
    brume_option_bytes,                             /* uint64_t */
    brume_option_choice,                            /* uint32_t */
    brume_option_list,                              /* uint32_t, a bit for each choice */
    brume_option_string,                            /* char[BRUME_OPTION_TEXT_BYTES] */
    brume_option_frames,                            /* brume_frame_range */
    brume_option_size, brume_option_exposure;       /* brume_frame_settings */

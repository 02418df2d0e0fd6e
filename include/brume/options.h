/* Options, by the names and in the words of the command line: "size" is "1280x720". */
#ifndef BRUME_OPTIONS_H
#define BRUME_OPTIONS_H

#include "context.h"

/* For every view that does not set its own. It wins over scene files and over the "quality" preset,
 * whichever comes first. Options of the device and the store count until those are opened. */
BRUME_API brume_result brume_context_set_option(brume_context *context, const char *name,
                                                const char *value);
BRUME_API brume_result brume_view_set_option(brume_context *context, brume_view view,
                                             const char *name, const char *value);
/* Takes back the context's value, for the preset's or the default. A scene file that is read after
 * this may set the option again. */
BRUME_API brume_result brume_context_unset_option(brume_context *context, const char *name);

typedef struct brume_option_state {
    size_t struct_size;
    const char *value; /* as it would be set; it lives until the context's next such call */
    bool is_given;     /* by the program or a scene file, not by a preset or by default */
} brume_option_state;

BRUME_API brume_result brume_context_get_option(brume_context *context, const char *name,
                                                brume_option_state *state);

/* A row of the option table. The strings are static. */
typedef struct brume_option_info {
    size_t struct_size;
    const char *name;
    const char *group; /* rows of one group are adjacent */
    const char *help;
    const char *default_value; /* null if the presets give it */
    const char *presets[4];    /* low, medium, high, ultra; null unless they give it */
    bool is_switch;            /* true or false */
    char accepts[512];         /* its type and range, in words */
    bool is_number, is_whole;  /* it is one number, from `minimum` to `maximum` */
    double minimum, maximum;
    const char *const *choices; /* if it is one of these names, which end with a null */
} brume_option_info;

/* These two need no context and are safe on any thread. */
BRUME_API size_t brume_option_count(void);
BRUME_API brume_result brume_option_describe(size_t index, brume_option_info *info);

#endif

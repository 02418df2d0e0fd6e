/* For C and GLSL. */
#ifndef BRUME_POST_LAYOUT_H
#define BRUME_POST_LAYOUT_H

#include "base/shared_types.h"

#define BRUME_METER_COLUMNS 48u
#define BRUME_METER_ROWS 32u

BRUME_STRUCT(brume_meter_settings) {
    float kept_share;    /* of the brightness that the eye had adapted to */
    float gain;          /* on either kind of exposure */
    float fixed_per_nit; /* 0 for automatic exposure */
    brume_uint is_rehearsal;
};

#endif

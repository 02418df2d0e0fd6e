#include "base/shared_types.h"

BRUME_STRUCT(misplaced) {
    float first;
    brume_vec3 second;
};

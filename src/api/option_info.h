/* For Brume's own programs, which walk the option table through the public API. */
#pragma once

#include <brume/options.h>

static inline brume_option_info brume_option_info_at(size_t index) {
    brume_option_info row = {.struct_size = sizeof row};
    brume_option_describe(index, &row);
    return row;
}

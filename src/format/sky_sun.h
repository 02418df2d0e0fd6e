/* Finding the sun in a panorama: one compact source that is far brighter than all the rest. */
#pragma once

#include "format/sky.h"
#include "format/sky_filter.h"

/* Takes the sun's light out of the map and describes it, with the map's values taken as nits.
 * A map with no sun is left as it is. */
brume_sky_sun brume_sky_take_sun(const brume_sphere_map *map);

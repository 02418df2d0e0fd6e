#include "render/path/sky_table.h"

#include "base/affine.h"
#include "base/half.h"
#include "base/memory.h"

/* The sharpest map that lacks the sun gives each cell its share of the light. */
static void weigh_cells(const brume_sky_map *map, brume_sky_cell *cells) {
    double total = 0;
    for (size_t y = 0; y < map->height; y++) {
        const double sine = sin(BRUME_PI * (y + 0.5) / map->height);
        brume_sky_cell *row =
            cells + y * BRUME_SKY_TABLE_HEIGHT / map->height * BRUME_SKY_TABLE_WIDTH;
        for (size_t value = 0; value < (size_t)4 * map->width; value++) {
            const double light =
                value % 4 < 3 ? brume_half_to_float(map->texels[4 * y * map->width + value]) : 0;
            const float weight = (float)(sine * fmin(fmax(light, 1e-9), BRUME_HALF_MAX));
            row[value / 4 * BRUME_SKY_TABLE_WIDTH / map->width].density += weight;
            total += weight;
        }
    }
    for (uint32_t i = 0; i < BRUME_SKY_CELLS; i++) {
        const float density = (float)(cells[i].density / total * BRUME_SKY_CELLS);
        cells[i] = (brume_sky_cell){density, i, density};
    }
}

/* Walker's method, with the light cells stacked from one end of a list and the heavy from the
 * other. */
brume_sky_cell *brume_sky_table_build(const brume_sky_data *sky) {
    brume_sky_cell *cells = brume_allocate(BRUME_SKY_CELLS, sizeof *cells);
    weigh_cells(&sky->specular[0], cells);
    uint32_t *list = brume_allocate(BRUME_SKY_CELLS, sizeof *list);
    uint32_t light_end = 0, heavy_start = BRUME_SKY_CELLS;
    for (uint32_t i = 0; i < BRUME_SKY_CELLS; i++)
        list[cells[i].kept_share < 1 ? light_end++ : --heavy_start] = i;
    for (double taken = 0; light_end > 0 && heavy_start < BRUME_SKY_CELLS;) {
        brume_sky_cell *light = &cells[list[--light_end]], *heavy = &cells[list[heavy_start]];
        light->alias = list[heavy_start];
        taken += 1 - light->kept_share;
        if (heavy->kept_share - taken >= 1)
            continue;
        heavy->kept_share = (float)(heavy->kept_share - taken);
        taken = 0;
        list[light_end++] = list[heavy_start++];
    }
    free(list);
    return cells;
}

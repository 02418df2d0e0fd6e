#include "transcode/terrain/ground.h"

#include "transcode/terrain/sea_floor.h"

enum {
    /* A small heightmap is refined, so that ridges and shores curve between its pixels. */
    MOST_CELLS_A_PIXEL = 4,
    MOST_REFINED_CELLS = 2048,
    /* More tiles would cost more in borders, which no level of detail may simplify. */
    MOST_TILES_A_SIDE = 16,
    FEWEST_TILE_CELLS = 64
};

brume_ground brume_ground_create(const brume_heightmap *map, float sea_floor_m,
                                 const brume_log *log) {
    const int pixels = BRUME_MAX(map->heights_m.columns, map->heights_m.rows) - 1;
    brume_ground ground = {.cells_a_pixel = MOST_CELLS_A_PIXEL, .tile_cells = FEWEST_TILE_CELLS};
    while (ground.cells_a_pixel > 1 && pixels * ground.cells_a_pixel > MOST_REFINED_CELLS)
        ground.cells_a_pixel /= 2;
    while (ground.tile_cells * MOST_TILES_A_SIDE < pixels * ground.cells_a_pixel)
        ground.tile_cells *= 2;
    ground.heights_m = brume_ground_field_refine(&map->heights_m, ground.cells_a_pixel);
    ground.tile_columns = (int)brume_divide_up(ground.heights_m.columns - 1, ground.tile_cells);
    ground.tile_rows = (int)brume_divide_up(ground.heights_m.rows - 1, ground.tile_cells);
    if (sea_floor_m > 0 && !brume_carve_sea_floor(map, sea_floor_m, &ground.heights_m))
        brume_log_print(log, BRUME_LOG_WARNING,
                        "there is no sea floor to lower, since all heights are above 0");
    return ground;
}

brume_grid_point brume_ground_tile_corner(const brume_ground *ground, size_t tile) {
    return (brume_grid_point){(int)tile % ground->tile_columns * ground->tile_cells,
                              (int)tile / ground->tile_columns * ground->tile_cells};
}

static brume_vec2 count_cells(const brume_ground *ground) {
    return (brume_vec2){{ground->heights_m.columns - 1, ground->heights_m.rows - 1}};
}

brume_vec2 brume_ground_uv(const brume_ground *ground, brume_vec2 cells) {
    return glms_vec2_div(cells, count_cells(ground));
}

brume_vec2 brume_ground_size_m(const brume_ground *ground) {
    return glms_vec2_mul(count_cells(ground), ground->heights_m.spacing_m);
}

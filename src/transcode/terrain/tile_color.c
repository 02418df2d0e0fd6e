#include "transcode/terrain/tile_color.h"

#include "format/texture.h"
#include "transcode/terrain/cover.h"

enum {
    MOST_TEXELS_A_CELL = 8,
    MOST_GENERATED_TEXELS = 64 << 20,
    FEWEST_TEXELS_A_SIDE = 16
};

static const float FINEST_TEXEL_M = 0.1F;
/* The sea floor is hard to make out below the first depth, and lost below the second. */
static const float SHALLOWS_M = 8, DEEPS_M = 38;

/* Texels go where the eye does: to the shore, then to the land, and hardly to the deep. */
static uint32_t find_coarsening(const brume_ground *ground, size_t tile) {
    const brume_grid_point first = brume_ground_tile_corner(ground, tile);
    float lowest_m = INFINITY, highest_m = -INFINITY;
    for (int row = first.row; row <= first.row + ground->tile_cells; row++)
        for (int column = first.column; column <= first.column + ground->tile_cells; column++) {
            const float height_m = brume_ground_field_at(&ground->heights_m, column, row);
            lowest_m = glm_min(lowest_m, height_m);
            highest_m = glm_max(highest_m, height_m);
        }
    if (highest_m < -SHALLOWS_M)
        return highest_m < -DEEPS_M ? 16 : 4;
    return lowest_m > 0 ? 2 : 1;
}

brume_terrain_painter brume_terrain_painter_create(const brume_ground *ground,
                                                   const brume_image *picture) {
    double shore_tiles_worth = 0;
    for (int tile = 0; !picture && tile < ground->tile_columns * ground->tile_rows; tile++)
        shore_tiles_worth += 1 / glm_pow2(find_coarsening(ground, tile));
    const float tile_m = ground->tile_cells * brume_ground_field_pitch_m(&ground->heights_m);
    uint32_t side = MOST_TEXELS_A_CELL * ground->tile_cells;
    while (
        side > FEWEST_TEXELS_A_SIDE &&
        (shore_tiles_worth * side * side > MOST_GENERATED_TEXELS || tile_m < side * FINEST_TEXEL_M))
        side /= 2;
    return (brume_terrain_painter){ground, picture, side};
}

/* A tile's texels. The outermost lie on its border, so that neighbours agree there. */
typedef struct canvas {
    brume_image image;
    brume_vec2 first_cell, cells_a_texel;
} canvas;

static uint32_t side_for_pixels(float pixel_count) {
    uint32_t side = FEWEST_TEXELS_A_SIDE;
    while (side < BRUME_TEXTURE_MAX_SIZE && side * 1.125F < pixel_count)
        side *= 2;
    return side;
}

static canvas create_canvas(const brume_terrain_painter *painter, size_t tile) {
    const brume_ground *ground = painter->ground;
    const brume_grid_point first = brume_ground_tile_corner(ground, tile);
    const brume_vec2 cells = {
        {BRUME_MIN(ground->tile_cells, ground->heights_m.columns - 1 - first.column),
         BRUME_MIN(ground->tile_cells, ground->heights_m.rows - 1 - first.row)}};
    const brume_vec2 pixels =
        painter->picture
            ? glms_vec2_mul(brume_ground_uv(ground, cells),
                            (brume_vec2){{painter->picture->width, painter->picture->height}})
            : glms_vec2_scale(cells, (float)painter->shore_side /
                                         (ground->tile_cells * find_coarsening(ground, tile)));
    const uint32_t width = side_for_pixels(pixels.x), height = side_for_pixels(pixels.y);
    return (canvas){{width, height, brume_allocate((size_t)width * height, 4)},
                    {{first.column, first.row}},
                    glms_vec2_div(cells, (brume_vec2){{width - 1, height - 1}})};
}

static brume_vec2 cell_of_texel(const canvas *target, uint32_t x, uint32_t y) {
    return glms_vec2_muladd((brume_vec2){{x, y}}, target->cells_a_texel, target->first_cell);
}

static void sample_picture(const brume_image *picture, brume_vec2 uv, uint8_t *rgb) {
    const float x = glm_clamp(uv.x * picture->width - 0.5F, 0, picture->width - 1);
    const float y = glm_clamp(uv.y * picture->height - 0.5F, 0, picture->height - 1);
    const size_t left = (size_t)x, top = (size_t)y;
    const size_t to_right = left + 1 < picture->width ? 4 : 0;
    const uint8_t *above = &picture->rgba[4 * (top * picture->width + left)];
    const uint8_t *below = top + 1 < picture->height ? above + 4 * picture->width : above;
    for (int channel = 0; channel < 3; channel++, above++, below++)
        rgb[channel] = lroundf(glm_lerp(glm_lerp(*above, above[to_right], x - left),
                                        glm_lerp(*below, below[to_right], x - left), y - top));
}

static void drape_picture(const brume_terrain_painter *painter, const canvas *target) {
    uint8_t *texel = target->image.rgba;
    for (uint32_t y = 0; y < target->image.height; y++)
        for (uint32_t x = 0; x < target->image.width; x++, texel += 4) {
            sample_picture(painter->picture,
                           brume_ground_uv(painter->ground, cell_of_texel(target, x, y)), texel);
            texel[3] = UINT8_MAX;
        }
}

/* The height, both slopes and the convexity, which is judged over a few pixels of the heightmap. */
static brume_vec4 survey_point(const brume_ground *ground, int column, int row) {
    const brume_ground_field *heights_m = &ground->heights_m;
    const int reach = 3 * ground->cells_a_pixel / 2;
    const float height_m = brume_ground_field_at(heights_m, column, row);
    const float around_m = (brume_ground_field_at(heights_m, column - reach, row) +
                            brume_ground_field_at(heights_m, column + reach, row) +
                            brume_ground_field_at(heights_m, column, row - reach) +
                            brume_ground_field_at(heights_m, column, row + reach)) /
                           4;
    const brume_vec2 slope = brume_ground_field_slope(heights_m, column, row);
    const float reach_m = reach * brume_ground_field_pitch_m(heights_m);
    return (brume_vec4){{height_m, slope.x, slope.y, 2 * (height_m - around_m) / reach_m}};
}

/* Surveys the points of the tile between two rows of the grid, for one row of texels. */
static void survey_row(const brume_ground *ground, brume_vec2 first_cell, brume_vec4 *surveys) {
    const int row = (int)first_cell.y;
    for (int index = 0; index <= ground->tile_cells + 1; index++) {
        const int column = (int)first_cell.x + index;
        surveys[index] = glms_vec4_mix(survey_point(ground, column, row),
                                       survey_point(ground, column, row + 1), first_cell.y - row);
    }
}

static uint8_t encode_srgb(float linear) {
    const float code =
        linear <= 0.0031308F ? 12.92F * linear : 1.055F * powf(linear, 1 / 2.4F) - 0.055F;
    return (uint8_t)(glm_clamp_zo(code) * UINT8_MAX + 0.5F);
}

static void paint_cover(const brume_ground *ground, const canvas *target) {
    const brume_vec2 spacing_m = ground->heights_m.spacing_m;
    const brume_vec2 texel_m = glms_vec2_mul(target->cells_a_texel, spacing_m);
    brume_vec4 *surveys = brume_allocate(ground->tile_cells + 2, sizeof *surveys);
    uint8_t *texel = target->image.rgba;
    for (uint32_t y = 0; y < target->image.height; y++) {
        survey_row(ground, cell_of_texel(target, 0, y), surveys);
        for (uint32_t x = 0; x < target->image.width; x++, texel += 4) {
            const float cell = x * target->cells_a_texel.x;
            const int left = (int)cell;
            const brume_vec4 found = glms_vec4_mix(surveys[left], surveys[left + 1], cell - left);
            const brume_ground_site site = {glms_vec2_mul(cell_of_texel(target, x, y), spacing_m),
                                            found.x,
                                            {{found.y, found.z}},
                                            found.w};
            const brume_vec3 albedo = brume_cover_albedo(&site, (texel_m.x + texel_m.y) / 2);
            for (int channel = 0; channel < 3; channel++)
                texel[channel] = encode_srgb(albedo.raw[channel]);
            texel[3] = UINT8_MAX;
        }
    }
    free(surveys);
}

static void map_canvas(const brume_ground *ground, const canvas *target, brume_texture_use *use) {
    const brume_vec2 texel_uv = brume_ground_uv(ground, target->cells_a_texel);
    const brume_vec2 start_uv =
        glms_vec2_sub(brume_ground_uv(ground, target->first_cell), glms_vec2_scale(texel_uv, 0.5F));
    const float width_uv = texel_uv.x * target->image.width;
    const float height_uv = texel_uv.y * target->image.height;
    use->wrap = (brume_uvec2){{BRUME_WRAP_CLAMP, BRUME_WRAP_CLAMP}};
    use->u_from_uv = (brume_vec3){{1 / width_uv, 0, -start_uv.x / width_uv}};
    use->v_from_uv = (brume_vec3){{0, 1 / height_uv, -start_uv.y / height_uv}};
}

bool brume_tile_color_encode(const brume_terrain_painter *painter, size_t tile,
                             brume_texture_use *use, brume_writer *writer, brume_error *error) {
    const canvas target = create_canvas(painter, tile);
    if (painter->picture)
        drape_picture(painter, &target);
    else
        paint_cover(painter->ground, &target);
    map_canvas(painter->ground, &target, use);
    const brume_texture_source source = {.width = target.image.width,
                                         .height = target.image.height,
                                         .rgba = target.image.rgba,
                                         .kind = BRUME_TEXTURE_COLOR};
    const bool encoded = brume_texture_encode(&source, writer, error);
    free(target.image.rgba);
    return encoded;
}

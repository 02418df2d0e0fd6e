#include "transcode/terrain/tile_mesh.h"

#include "format/mesh.h"
#include "transcode/terrain/cover.h"

typedef BRUME_ARRAY(uint32_t) index_list;

typedef struct tile_builder {
    const brume_ground *ground;
    brume_grid_point first;
    uint32_t *numbers; /* for each point of the tile: its vertex plus one, or 0 */
    BRUME_ARRAY(brume_vec3) positions, normals;
    BRUME_ARRAY(brume_vec2) uvs;
    index_list indices[BRUME_TILE_PART_COUNT];
} tile_builder;

/* All of it follows from the point alone, so tiles agree on the vertices that they share. */
static void add_vertex(tile_builder *builder, brume_grid_point point) {
    const brume_ground *ground = builder->ground;
    const brume_vec2 uv = brume_ground_uv(ground, (brume_vec2){{point.column, point.row}});
    const brume_vec2 place_m = glms_vec2_mul(glms_vec2_subs(uv, 0.5F), brume_ground_size_m(ground));
    const float height_m = brume_ground_field_at(&ground->heights_m, point.column, point.row);
    const brume_vec2 slope = brume_ground_field_slope(&ground->heights_m, point.column, point.row);
    brume_array_push(&builder->positions, (brume_vec3){{place_m.x, height_m, place_m.y}});
    brume_array_push(&builder->normals, glms_normalize((brume_vec3){{-slope.x, 1, -slope.y}}));
    brume_array_push(&builder->uvs, uv);
}

static uint32_t find_vertex(tile_builder *builder, brume_grid_point point) {
    const int column = point.column - builder->first.column, row = point.row - builder->first.row;
    uint32_t *number = &builder->numbers[row * (builder->ground->tile_cells + 1) + column];
    if (*number == 0) {
        add_vertex(builder, point);
        *number = builder->positions.count;
    }
    return *number - 1;
}

static void add_triangle(tile_builder *builder, const brume_grid_point corners[3]) {
    float sum_m = 0;
    for (const brume_grid_point *corner = corners; corner < corners + 3; corner++)
        sum_m += brume_ground_field_at(&builder->ground->heights_m, corner->column, corner->row);
    index_list *indices =
        &builder->indices[sum_m / 3 < BRUME_BEACH_TOP_M ? BRUME_TILE_SAND : BRUME_TILE_LAND];
    for (int corner = 0; corner < 3; corner++)
        brume_array_push(indices, find_vertex(builder, corners[corner]));
}

static bool encode_parts(const tile_builder *builder, brume_writer *writer, brume_error *error) {
    brume_part_source parts[BRUME_TILE_PART_COUNT];
    for (int part = 0; part < BRUME_TILE_PART_COUNT; part++)
        parts[part] = (brume_part_source){
            .vertex_count = builder->positions.count,
            .triangle_count = builder->indices[part].count / 3,
            .indices = builder->indices[part].items,
            .positions = (const float *)builder->positions.items,
            .normals = (const float *)builder->normals.items,
            .uvs = {(const float *)builder->uvs.items},
        };
    const brume_mesh_source source = {.parts = parts, .part_count = BRUME_TILE_PART_COUNT};
    return brume_mesh_encode(&source, writer, error);
}

static void free_builder(tile_builder *builder) {
    for (int part = 0; part < BRUME_TILE_PART_COUNT; part++)
        free(builder->indices[part].items);
    free(builder->positions.items);
    free(builder->normals.items);
    free(builder->uvs.items);
    free(builder->numbers);
}

bool brume_tile_mesh_encode(const brume_triangulation *triangulation, size_t tile,
                            float tolerance_m, brume_writer *writer, brume_error *error) {
    const brume_ground *ground = triangulation->ground;
    const size_t side = ground->tile_cells + 1;
    tile_builder builder = {.ground = ground,
                            .first = brume_ground_tile_corner(ground, tile),
                            .numbers = brume_allocate(side * side, sizeof *builder.numbers)};
    const brume_grid_corners corners = brume_triangulate_tile(triangulation, tile, tolerance_m);
    for (size_t first = 0; first < corners.count; first += 3)
        add_triangle(&builder, &corners.items[first]);
    free(corners.items);
    const bool encoded = encode_parts(&builder, writer, error);
    free_builder(&builder);
    return encoded;
}

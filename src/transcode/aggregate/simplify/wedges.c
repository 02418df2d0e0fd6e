#include "transcode/aggregate/simplify/wedges.h"

#include "transcode/aggregate/simplify/skin.h"

enum {
    MAX_FIELDS = 7, /* two sets of UVs, then the displacement in the test pose */
    COLOR_SAMPLES = 4
};

/* Only base colours are known here. Other textures are taken to vary by this much. */
static const float UNKNOWN_VARIANCE = 0.002F;
static const float SLIP_WEIGHT = 10;        /* of a texture with a variance of 1 */
static const float COLOR_WEIGHT = 4;        /* of vertex colours, against normals */
static const float CREASE_CONTRAST = 0.02F; /* between normals that differ by 1 */
static const float SLOT_CONTRAST = 0.25F;

/* Means over the faces that it has gathered, by their weight. */
struct brume_wedge {
    float weight;
    uint32_t slot;
    brume_vec3 normal;
    brume_vec4 tangent;
    brume_vec4 color;      /* of the vertex */
    brume_vec3 shade;      /* the base colour with its texture, on a perceptual scale */
    float shade_variance;  /* summed over the channels */
    float uv_densities[2]; /* the squared slopes of u and v, summed */
    brume_vec2 uv_min[2], uv_max[2];
};

static brume_vec4 *fields_of(const brume_wedges *wedges, uint32_t wedge) {
    return &wedges->fields[(size_t)wedge * wedges->field_count];
}

static float mix(float a, float b, float share) {
    return a + (b - a) * share;
}

/* Blends in all but the attributes of the vertex itself. */
static void gather(brume_wedges *wedges, uint32_t index, const brume_wedge *other,
                   const brume_vec4 *other_fields) {
    brume_wedge *wedge = &wedges->items[index];
    wedge->weight += other->weight;
    const float share = other->weight / wedge->weight;
    wedge->shade_variance = mix(wedge->shade_variance, other->shade_variance, share) +
                            share * (1 - share) * glms_vec3_distance2(wedge->shade, other->shade);
    wedge->shade = glms_vec3_lerp(wedge->shade, other->shade, share);
    for (uint32_t set = 0; set < wedges->uv_set_count; set++) {
        wedge->uv_densities[set] = mix(wedge->uv_densities[set], other->uv_densities[set], share);
        wedge->uv_min[set] = glms_vec2_minv(wedge->uv_min[set], other->uv_min[set]);
        wedge->uv_max[set] = glms_vec2_maxv(wedge->uv_max[set], other->uv_max[set]);
    }
    brume_vec4 *fields = fields_of(wedges, index);
    for (uint32_t field = 0; field < wedges->field_count; field++)
        fields[field] = glms_vec4_lerp(fields[field], other_fields[field], share);
}

/* The slope of the linear function that has these values at the corners. A sliver has none. */
static brume_vec3 find_slope(brume_triangle triangle, float a, float b, float c) {
    const brume_vec3 first = glms_vec3_sub(triangle.corners[1], triangle.corners[0]);
    const brume_vec3 second = glms_vec3_sub(triangle.corners[2], triangle.corners[0]);
    const brume_vec3 normal = glms_vec3_cross(first, second);
    const brume_vec3 slope = glms_vec3_divs(
        glms_vec3_cross(
            glms_vec3_sub(glms_vec3_scale(second, b - a), glms_vec3_scale(first, c - a)), normal),
        glms_vec3_norm2(normal));
    return glms_vec3_norm2(slope) < 1e18F ? slope : glms_vec3_zero();
}

static void read_values(const brume_wedges *wedges, const brume_surface_vertex *vertex,
                        float *values) {
    const uint32_t uv_count = 2 * wedges->uv_set_count;
    for (uint32_t field = 0; field < uv_count; field++)
        values[field] = glm_clamp(vertex->uvs[field / 2].raw[field % 2], -1e9F, 1e9F);
    if (wedges->field_count > uv_count) {
        const brume_vec3 moved = brume_skin_displace(&wedges->source->skins.items[vertex->point],
                                                     wedges->source->points.items[vertex->point]);
        memcpy(&values[uv_count], moved.raw, sizeof moved);
    }
}

static void sample_shades(const brume_surface *source, uint32_t face, brume_wedge *wedge) {
    static const brume_vec3 shares[COLOR_SAMPLES] = {
        {{0.34F, 0.33F, 0.33F}}, {{0.7F, 0.2F, 0.1F}}, {{0.1F, 0.7F, 0.2F}}, {{0.2F, 0.1F, 0.7F}}};
    float squares = 0;
    for (int sample = 0; sample < COLOR_SAMPLES; sample++) {
        const brume_vec3 shade = glms_vec3_sqrt(brume_face_color(source, face, shares[sample], 0));
        wedge->shade = glms_vec3_muladds(shade, 1.0F / COLOR_SAMPLES, wedge->shade);
        squares += glms_vec3_norm2(shade) / COLOR_SAMPLES;
    }
    wedge->shade_variance = glm_max(squares - glms_vec3_norm2(wedge->shade), 0);
}

static void gather_face(brume_wedges *wedges, uint32_t index) {
    const brume_face *face = &wedges->source->faces.items[index];
    const brume_triangle triangle = brume_face_triangle(wedges->source, index);
    brume_wedge third = {.weight = brume_triangle_area(triangle) * face->exposure / 3 + 1e-30F};
    sample_shades(wedges->source, index, &third);
    float values[3][MAX_FIELDS] = {0};
    for (int corner = 0; corner < 3; corner++)
        read_values(wedges, brume_face_vertex(wedges->source, index, corner), values[corner]);
    brume_vec3 slopes[MAX_FIELDS] = {0};
    for (uint32_t field = 0; field < wedges->field_count; field++) {
        const float a = values[0][field], b = values[1][field], c = values[2][field];
        slopes[field] = find_slope(triangle, a, b, c);
        if (field >= 2 * wedges->uv_set_count)
            continue;
        third.uv_densities[field / 2] += glms_vec3_norm2(slopes[field]);
        third.uv_min[field / 2].raw[field % 2] = glm_min(a, glm_min(b, c));
        third.uv_max[field / 2].raw[field % 2] = glm_max(a, glm_max(b, c));
    }
    for (int corner = 0; corner < 3; corner++) {
        brume_vec4 fields[MAX_FIELDS];
        for (uint32_t field = 0; field < wedges->field_count; field++)
            fields[field] = glms_vec4(slopes[field],
                                      values[corner][field] -
                                          glms_vec3_dot(slopes[field], triangle.corners[corner]));
        gather(wedges, face->vertices[corner], &third, fields);
        wedges->items[face->vertices[corner]].slot = face->slot;
    }
}

static uint32_t count_uv_sets(const brume_palette *palette) {
    uint32_t states = 0;
    for (uint32_t slot = 0; slot < palette->slot_count; slot++)
        states |= palette->slots[slot].state;
    return states & BRUME_STATE_SECOND_UVS ? 2 : (states & BRUME_STATE_TEXTURED) != 0;
}

brume_wedges brume_wedges_create(const brume_surface *source) {
    const size_t count = source->vertices.count;
    brume_wedges wedges = {.source = source,
                           .items = brume_allocate(count, sizeof *wedges.items),
                           .parents = brume_allocate(count, sizeof *wedges.parents),
                           .uv_set_count = count_uv_sets(source->palette)};
    wedges.field_count = 2 * wedges.uv_set_count + (source->skins.count ? 3 : 0);
    wedges.fields = brume_allocate(count * wedges.field_count, sizeof *wedges.fields);
    for (uint32_t index = 0; index < count; index++) {
        const brume_surface_vertex *vertex = &source->vertices.items[index];
        wedges.parents[index] = index;
        wedges.items[index] = (brume_wedge){.normal = vertex->normal,
                                            .tangent = vertex->tangent,
                                            .color = vertex->color,
                                            .uv_min = {vertex->uvs[0], vertex->uvs[1]},
                                            .uv_max = {vertex->uvs[0], vertex->uvs[1]}};
    }
    for (uint32_t face = 0; face < source->faces.count; face++)
        gather_face(&wedges, face);
    return wedges;
}

void brume_wedges_free(brume_wedges *wedges) {
    free(wedges->items);
    free(wedges->parents);
    free(wedges->fields);
}

uint32_t brume_wedge_of_corner(const brume_wedges *wedges, uint32_t corner) {
    uint32_t *parents = wedges->parents;
    uint32_t wedge = wedges->source->faces.items[corner / 3].vertices[corner % 3];
    while (parents[wedge] != wedge)
        wedge = parents[wedge] = parents[parents[wedge]];
    return wedge;
}

static uint32_t state_of(const brume_wedges *wedges, const brume_wedge *wedge) {
    return wedges->source->palette->slots[wedge->slot].state;
}

static bool reads_uv_set(uint32_t state, uint32_t set) {
    return state & (set ? BRUME_STATE_SECOND_UVS : BRUME_STATE_TEXTURED);
}

/* Turns a squared difference of UVs into the squared distance that the texture slips over the
 * surface, times how much that shows. A swatch of one colour may slip freely. */
static float weigh_uvs(const brume_wedges *wedges, const brume_wedge *a, const brume_wedge *b,
                       uint32_t set) {
    const float share = b->weight / (a->weight + b->weight);
    const float density = mix(a->uv_densities[set], b->uv_densities[set], share);
    if (!reads_uv_set(state_of(wedges, a), set) || density < 1e-12F)
        return 0;
    const float variance = mix(a->shade_variance, b->shade_variance, share) + UNKNOWN_VARIANCE +
                           share * (1 - share) * glms_vec3_distance2(a->shade, b->shade);
    return SLIP_WEIGHT * variance / density;
}

void brume_wedges_add_merge_cost(const brume_wedges *wedges, uint32_t a, uint32_t b,
                                 float shading_length, brume_quadric *cost) {
    const brume_wedge *first = &wedges->items[a], *second = &wedges->items[b];
    const double weight = (double)first->weight * second->weight / (first->weight + second->weight);
    cost->c += weight * shading_length * shading_length *
               (glms_vec3_distance2(first->normal, second->normal) +
                COLOR_WEIGHT * glms_vec4_distance2(first->color, second->color));
    float importance = 0;
    for (uint32_t field = 0; field < wedges->field_count; field++) {
        if (field >= 2 * wedges->uv_set_count)
            importance = 1;
        else if (field % 2 == 0)
            importance = weigh_uvs(wedges, first, second, field / 2);
        const brume_vec4 difference =
            glms_vec4_sub(fields_of(wedges, a)[field], fields_of(wedges, b)[field]);
        brume_quadric_add_square(cost, glms_vec3(difference), difference.w, weight * importance);
    }
}

void brume_wedges_merge(brume_wedges *wedges, uint32_t kept, uint32_t gone, float share) {
    brume_wedge *wedge = &wedges->items[kept];
    const brume_wedge *other = &wedges->items[gone];
    gather(wedges, kept, other, fields_of(wedges, gone));
    wedge->normal = glms_vec3_lerp(wedge->normal, other->normal, other->weight / wedge->weight);
    wedge->tangent = glms_vec4_lerp(wedge->tangent, other->tangent, other->weight / wedge->weight);
    wedge->color = glms_vec4_lerp(wedge->color, other->color, share);
    wedges->parents[gone] = kept;
}

float brume_wedges_contrast(const brume_wedges *wedges, uint32_t a, uint32_t b) {
    if (a == b)
        return 0;
    const brume_wedge *first = &wedges->items[a], *second = &wedges->items[b];
    const uint32_t states[2] = {state_of(wedges, first), state_of(wedges, second)};
    float contrast = glms_vec3_distance2(first->shade, second->shade) +
                     CREASE_CONTRAST * glms_vec3_distance2(first->normal, second->normal);
    /* The factors of two slots are parameters, and may be anything. */
    if (first->slot != second->slot)
        return contrast + ((states[0] | states[1]) & BRUME_STATE_EMITS ? 1 : SLOT_CONTRAST);
    const brume_surface_vertex *vertices = wedges->source->vertices.items;
    if (reads_uv_set(states[0], 0) && !glms_vec2_eqv(vertices[a].uvs[0], vertices[b].uvs[0]))
        contrast += first->shade_variance + second->shade_variance + UNKNOWN_VARIANCE;
    return glm_min(contrast, 1);
}

brume_surface_vertex brume_wedge_vertex(const brume_wedges *wedges, uint32_t index,
                                        brume_vec3 position) {
    const brume_wedge *wedge = &wedges->items[index];
    brume_surface_vertex vertex = {
        .normal = brume_direction_of(wedge->normal),
        .tangent =
            glms_vec4(brume_direction_of(glms_vec3(wedge->tangent)), wedge->tangent.w < 0 ? -1 : 1),
        .color = wedge->color,
    };
    /* Beyond the range that its faces had lies another chart, or another swatch. */
    for (uint32_t field = 0; field < 2 * wedges->uv_set_count; field++)
        vertex.uvs[field / 2].raw[field % 2] = glm_clamp(
            glms_vec4_dot(fields_of(wedges, index)[field], glms_vec4(position, 1)),
            wedge->uv_min[field / 2].raw[field % 2], wedge->uv_max[field / 2].raw[field % 2]);
    return vertex;
}

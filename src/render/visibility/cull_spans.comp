#version 460
/* Culls whole instances, with a thread for each of their spans and each run of views. */
#include "gpu/dispatch.glsl"

#include "render/visibility/cull.glsl"

uniform spans_block {
    brume_uvec2_output queued_spans; /* the span; its view, above a bit for each cluster to test */
};

/* Cheap, and enough for most views of a large world's lamps. */
bool is_out_of_reach(uint view, brume_gpu_transform transform, vec3 center, float radius_m) {
    vec3 offset = transform_point(relative_from_mesh(transform, views.at[view].position), center);
    uint flags = views.at[view].flags;
    if ((flags & BRUME_CAMERA_SKIPS_MOVABLE) != 0u &&
        (transform.flags & BRUME_TRANSFORM_MOVABLE) != 0u)
        return true;
    vec2 corner =
        max(views.at[view].center_px, vec2(views.at[view].size_px) - views.at[view].center_px);
    float reach_m = views.at[view].far_m * length(vec3(corner / views.at[view].focal_px, 1));
    return views.at[view].orthographic == 0u && length(offset) > reach_m + radius_m;
}

void main() {
    uint first_view = thread_index() / span_count * BRUME_VIEWS_A_THREAD,
         span = thread_index() % span_count;
    if (first_view >= view_count)
        return;
    uvec2 place = spans.at[span];
    brume_gpu_transform transform = instances.at[place.x].transform;
    uint geometry = instances.at[place.x].geometry;
    uint cluster_count = min(geometries.at[geometry].cluster_count - place.y, BRUME_SPAN_CLUSTERS);
    uint clusters = culling == CULL_LATE ? deferred.at[span] : (1u << cluster_count) - 1u;
    vec3 center = geometries.at[geometry].center_mesh,
         half_size = geometries.at[geometry].half_size_mesh;
    vec4 rows[3] = transform.world_from_mesh.rows;
    float radius_m = length(half_size * mat3(abs(rows[0].xyz), abs(rows[1].xyz), abs(rows[2].xyz)));

    uint end_view = clusters != 0u ? min(first_view + BRUME_VIEWS_A_THREAD, view_count) : 0u;
    for (uint view = first_view; view < end_view; view++) {
        uint verdict = BOX_UNSEEN, index;
        if (!is_out_of_reach(view, transform, center, radius_m))
            verdict = classify_box(view, place.x, center, half_size);
        if (culling == CULL_EARLY)
            deferred.at[span] = verdict == BOX_HIDDEN ? clusters : 0u;
        if (verdict == BOX_VISIBLE && reserve_item(BRUME_QUEUE_SPANS, index))
            queued_spans.at[index] = uvec2(span, view << BRUME_SPAN_CLUSTERS | clusters);
    }
}

#version 460
/* Culls whole instances, with a thread for each of their spans in each view. */
#include "gpu/dispatch.glsl"

#include "render/visibility/cull.glsl"

uniform spans_block {
    brume_uvec2_output queued_spans; /* the span; its view, above a bit for each cluster to test */
};

void main() {
    uint view = thread_index() / span_count, span = thread_index() % span_count;
    if (view >= view_count)
        return;
    uvec2 place = spans.at[span];
    uint geometry = instances.at[place.x].geometry;
    uint cluster_count = min(geometries.at[geometry].cluster_count - place.y, BRUME_SPAN_CLUSTERS);
    uint clusters = culling == CULL_LATE ? deferred.at[span] : (1u << cluster_count) - 1u;
    if (clusters == 0u)
        return;
    uint verdict = classify_box(view, place.x, geometries.at[geometry].center_mesh,
                                geometries.at[geometry].half_size_mesh);
    if (culling == CULL_EARLY)
        deferred.at[span] = verdict == BOX_HIDDEN ? clusters : 0u;
    uint index;
    if (verdict == BOX_VISIBLE && reserve_item(BRUME_QUEUE_SPANS, index))
        queued_spans.at[index] = uvec2(span, view << BRUME_SPAN_CLUSTERS | clusters);
}

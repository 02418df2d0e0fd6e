#version 460
/* Culls the clusters of the queued spans, and sorts the rest by whether they have holes. */
#include "gpu/dispatch.glsl"

#include "render/visibility/cull.glsl"

uniform clusters_block {
    brume_uvec2_buffer queued_spans;
    brume_uvec2_output solid_clusters, holed_clusters; /* the cluster's name and its view */
};

void main() {
    uint entry = thread_index() / BRUME_SPAN_CLUSTERS,
         member = thread_index() % BRUME_SPAN_CLUSTERS;
    if (entry >= queue_length(BRUME_QUEUE_SPANS))
        return;
    uvec2 span = queued_spans.at[entry];
    if ((span.y & (1u << member)) == 0u)
        return;
    uint name = span.x * BRUME_SPAN_CLUSTERS + member, view = span.y >> BRUME_SPAN_CLUSTERS;
    uvec2 place = locate_cluster(name);
    uint geometry = instances.at[place.x].geometry;
    brume_cluster cluster = geometries.at[geometry].clusters.at[place.y];

    uint flags = materials.at[material_of(place.x, cluster.part)].flags;
    if (WITH(BINS_ONLY) ? (flags & BRUME_MATERIAL_SEE_THROUGH) == 0u
                        : (flags & BRUME_MATERIAL_NEVER_OPAQUE) != 0u)
        return;

    uint verdict = geometries.at[geometry].posed != 0u
                       ? BOX_VISIBLE
                       : classify_box(view, place.x, cluster.center_mesh, cluster.half_size_mesh);
    if (verdict == BOX_HIDDEN && culling == CULL_EARLY)
        atomicOr(deferred.at[span.x], 1u << member);
    if (verdict != BOX_VISIBLE)
        return;
    uint triangle_count = subgroupAdd(cluster.triangle_count);
    if (subgroupElect())
        atomicAdd(round.at[0].triangle_count, triangle_count);

    uint index;
    if (WITH(BINS_ONLY) || (flags & BRUME_MATERIAL_HAS_HOLES) == 0u) {
        if (reserve_item(BRUME_QUEUE_SOLID_CLUSTERS, index))
            solid_clusters.at[index] = uvec2(name, view);
    } else if (reserve_item(BRUME_QUEUE_HOLED_CLUSTERS, index)) {
        holed_clusters.at[index] = uvec2(name, view);
    }
}

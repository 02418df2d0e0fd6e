/* What --view can show in place of the picture. For C and GLSL. */
#ifndef BRUME_DEBUG_VIEWS_H
#define BRUME_DEBUG_VIEWS_H

#define BRUME_VIEW_PICTURE 0u
#define BRUME_VIEW_ALBEDO 1u
#define BRUME_VIEW_NORMAL 2u
#define BRUME_VIEW_DEPTH 3u
#define BRUME_VIEW_MOTION 4u
#define BRUME_VIEW_INSTANCES 5u
#define BRUME_VIEW_CLUSTERS 6u
#define BRUME_VIEW_TRIANGLES 7u
#define BRUME_VIEW_TRANSMITTANCE 8u
#define BRUME_VIEW_DIFFUSE_RAYS 9u /* how far closest-hit rays get from each surface */
#define BRUME_VIEW_LIGHTS 10u
#define BRUME_VIEW_CASCADES 11u
#define BRUME_VIEW_FROXELS 12u
#define BRUME_VIEW_LAYERS 13u
#define BRUME_VIEW_LEVELS 14u
#define BRUME_VIEW_GI_PATHS 15u
#define BRUME_VIEW_GI_SCORES 16u
#define BRUME_VIEW_GI_LEVELS 17u
#define BRUME_VIEW_GI_MISSES 18u
#define BRUME_VIEW_PROBES 19u
#define BRUME_VIEW_OCCLUSION 20u
#define BRUME_VIEW_BENT_NORMALS 21u
#define BRUME_VIEW_MESH_FIELDS 22u
#define BRUME_VIEW_GLOBAL_FIELD 23u

/* Those of volumes come last, and first among them those whose figure the march leaves. */
#define BRUME_VIEW_VOLUME_STEPS 24u
#define BRUME_VIEW_VOLUME_SEGMENTS 25u
#define BRUME_VIEW_VOLUME_ENTRY 26u
#define BRUME_VIEW_VOLUME_EXIT 27u
#define BRUME_VIEW_VOLUME_RATE 28u
#define BRUME_VIEW_VOLUME_SHADOWS 29u
#define BRUME_VIEW_VOLUME_OCCLUSION 30u
#define BRUME_VIEW_REACTIVE 31u

#endif

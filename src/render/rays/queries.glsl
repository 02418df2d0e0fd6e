/* A ray through the driver's hierarchies. It is a part of rays.glsl. */
uniform rays_block {
    uint64_t driver_scene;
};

ray_hit candidate_of(rayQueryEXT query) {
    vec2 weights = rayQueryGetIntersectionBarycentricsEXT(query, false);
    return ray_hit(rayQueryGetIntersectionTEXT(query, false),
                   uint(rayQueryGetIntersectionInstanceCustomIndexEXT(query, false)),
                   uint(rayQueryGetIntersectionPrimitiveIndexEXT(query, false)),
                   vec3(1.0 - weights.x - weights.y, weights));
}

ray_hit result_of(rayQueryEXT query) {
    vec2 weights = rayQueryGetIntersectionBarycentricsEXT(query, true);
    return ray_hit(rayQueryGetIntersectionTEXT(query, true),
                   uint(rayQueryGetIntersectionInstanceCustomIndexEXT(query, true)),
                   uint(rayQueryGetIntersectionPrimitiveIndexEXT(query, true)),
                   vec3(1.0 - weights.x - weights.y, weights));
}

ray_hit find_hit(scene_ray ray, const bool any_hit) {
    ray_hit miss = ray_hit(ray.reach, BRUME_NONE, BRUME_NONE, vec3(0));
    /* A query of anything but finite numbers is undefined. */
    if (!(ray.reach > 0.0 && dot(abs(ray.origin) + abs(ray.direction), vec3(1)) < FAR_AWAY))
        return miss;
    uint flags = (any_hit ? gl_RayFlagsTerminateOnFirstHitEXT : 0u) |
                 (WITH(HOLES) ? 0u : gl_RayFlagsOpaqueEXT);
    rayQueryEXT query;
    rayQueryInitializeEXT(query, accelerationStructureEXT(driver_scene), flags,
                          seeks_layers ? BRUME_MASK_WITH_HOLES : BRUME_MASK_OF_ALL, ray.origin, 0.0,
                          ray.direction, min(ray.reach, FAR_AWAY));
    while (rayQueryProceedEXT(query))
        if (WITH(HOLES) && is_stopped(candidate_of(query), ray.pixel, any_hit))
            rayQueryConfirmIntersectionEXT(query);
    return rayQueryGetIntersectionTypeEXT(query, true) != gl_RayQueryCommittedIntersectionNoneEXT
               ? result_of(query)
               : miss;
}

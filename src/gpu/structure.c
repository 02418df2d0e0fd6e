#include "gpu/graph_internal.h"

_Static_assert(sizeof(brume_structure_instance) == sizeof(VkAccelerationStructureInstanceKHR), "");
_Static_assert(BRUME_INSTANCE_IS_OPAQUE >> 24 == VK_GEOMETRY_INSTANCE_FORCE_OPAQUE_BIT_KHR, "");

enum {
    /* The most that a driver may ask. */
    SCRATCH_ALIGNMENT = 256
};

bool brume_gpu_has_ray_queries(const brume_gpu *gpu) {
    return gpu->rays.has_queries;
}

bool brume_gpu_has_ray_pipelines(const brume_gpu *gpu) {
    return gpu->rays.has_pipelines;
}

static VkAccelerationStructureGeometryKHR geometry_of(const brume_structure_desc *desc) {
    VkAccelerationStructureGeometryKHR geometry = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR};
    if (!desc->positions) {
        geometry.geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR;
        geometry.geometry.instances = (VkAccelerationStructureGeometryInstancesDataKHR){
            .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
            .data.deviceAddress = desc->items};
        return geometry;
    }
    geometry.geometryType = VK_GEOMETRY_TYPE_TRIANGLES_KHR;
    geometry.flags = VK_GEOMETRY_NO_DUPLICATE_ANY_HIT_INVOCATION_BIT_KHR;
    geometry.geometry.triangles = (VkAccelerationStructureGeometryTrianglesDataKHR){
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
        .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
        .vertexData.deviceAddress = desc->positions,
        .vertexStride = 3 * sizeof(float),
        .maxVertex = desc->vertex_count - 1,
        .indexType = VK_INDEX_TYPE_UINT32,
        .indexData.deviceAddress = desc->items};
    return geometry;
}

static VkAccelerationStructureBuildGeometryInfoKHR
describe(const brume_structure_desc *desc, const VkAccelerationStructureGeometryKHR *geometry) {
    return (VkAccelerationStructureBuildGeometryInfoKHR){
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
        .type = desc->positions ? VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR
                                : VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR,
        .flags = VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_TRACE_BIT_KHR |
                 (desc->deforms ? VK_BUILD_ACCELERATION_STRUCTURE_ALLOW_UPDATE_BIT_KHR : 0),
        .geometryCount = 1,
        .pGeometries = geometry};
}

brume_storage *brume_structure_create(brume_gpu *gpu, const brume_structure_desc *desc) {
    const VkAccelerationStructureGeometryKHR geometry = geometry_of(desc);
    const VkAccelerationStructureBuildGeometryInfoKHR build = describe(desc, &geometry);
    VkAccelerationStructureBuildSizesInfoKHR sizes = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
    vkGetAccelerationStructureBuildSizesKHR(
        gpu->device, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &build, &desc->count, &sizes);
    brume_storage *storage =
        brume_storage_create(gpu, &(brume_storage_desc){.bytes = sizes.accelerationStructureSize});
    storage->scratch_bytes = brume_round_up(
        BRUME_MAX(sizes.buildScratchSize, sizes.updateScratchSize), SCRATCH_ALIGNMENT);
    const VkAccelerationStructureCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
        .buffer = storage->buffer,
        .size = sizes.accelerationStructureSize,
        .type = build.type};
    if (!brume_gpu_is_sound(gpu) ||
        !brume_gpu_check(
            gpu, vkCreateAccelerationStructureKHR(gpu->device, &info, NULL, &storage->structure),
            "create a hierarchy"))
        return storage;
    storage->structure_address = vkGetAccelerationStructureDeviceAddressKHR(
        gpu->device, &(VkAccelerationStructureDeviceAddressInfoKHR){
                         .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR,
                         .accelerationStructure = storage->structure});
    return storage;
}

uint64_t brume_structure_address(const brume_storage *structure) {
    return structure->structure_address;
}

void brume_graph_build(brume_graph *graph, const char *name, const brume_structure_build *builds,
                       size_t count) {
    if (count == 0)
        return;
    brume_graph_pass *pass = brume_graph_add_pass(graph, name, BRUME_PASS_BUILD);
    pass->first_build = graph->builds.count;
    pass->build_count = count;
    uint64_t scratch_bytes = 0;
    for (size_t i = 0; i < count; i++) {
        brume_array_push(&graph->builds, builds[i]);
        scratch_bytes += builds[i].structure->scratch_bytes;
    }
    pass->target = brume_graph_buffer(graph, scratch_bytes);
    brume_graph_add_use(graph, pass->target, BRUME_ACCESS_WRITE);
}

void brume_record_builds(brume_graph *graph, const brume_graph_pass *pass) {
    const size_t count = pass->build_count;
    VkAccelerationStructureGeometryKHR *geometries = brume_allocate(count, sizeof *geometries);
    VkAccelerationStructureBuildGeometryInfoKHR *infos = brume_allocate(count, sizeof *infos);
    VkAccelerationStructureBuildRangeInfoKHR *ranges = brume_allocate(count, sizeof *ranges);
    const VkAccelerationStructureBuildRangeInfoKHR **range_lists =
        brume_allocate(count, sizeof(void *));
    uint64_t scratch = brume_graph_address_of(graph, pass->target);
    for (size_t i = 0; i < count; i++) {
        const brume_structure_build *build = &graph->builds.items[pass->first_build + i];
        geometries[i] = geometry_of(&build->desc);
        infos[i] = describe(&build->desc, &geometries[i]);
        infos[i].mode = build->refits ? VK_BUILD_ACCELERATION_STRUCTURE_MODE_UPDATE_KHR
                                      : VK_BUILD_ACCELERATION_STRUCTURE_MODE_BUILD_KHR;
        infos[i].dstAccelerationStructure = build->structure->structure;
        infos[i].srcAccelerationStructure =
            build->refits ? build->structure->structure : VK_NULL_HANDLE;
        infos[i].scratchData.deviceAddress = scratch;
        scratch += build->structure->scratch_bytes;
        ranges[i].primitiveCount = build->desc.count;
        range_lists[i] = &ranges[i];
    }
    brume_queue_full_barrier(graph->gpu->commands);
    vkCmdBuildAccelerationStructuresKHR(graph->gpu->commands, (uint32_t)count, infos, range_lists);
    brume_queue_full_barrier(graph->gpu->commands);
    free(geometries);
    free(infos);
    free(ranges);
    free(range_lists);
}

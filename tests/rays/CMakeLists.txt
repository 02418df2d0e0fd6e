find_library(BRUME_EMBREE NAMES embree4 embree3 REQUIRED)
brume_test(rays GPU SOURCES oracle.c NEEDS brume-transcode
    LINK brume_render brume_world brume_test_shapes brume_test_gltf ${BRUME_EMBREE})
brume_shaders(rays_test trace_list.comp TRACING trace_list)
brume_test(driver_rays GPU SOURCES ../render/stage.c LINK brume_api_fixture brume_test_shapes)

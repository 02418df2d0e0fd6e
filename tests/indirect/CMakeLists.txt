brume_test(sampling GPU INSTRUMENTED SOURCES device.c LINK brume_render)
brume_shaders(sampling_test scatter_list.comp walk_list.comp)

brume_test(cache GPU INSTRUMENTED SOURCES device.c LINK brume_render)
brume_shaders(cache_test cache_list.comp)

# Single files, so that they run without Vulkan and under the sanitizers.
brume_test(source_tables SOURCES ${PROJECT_SOURCE_DIR}/src/render/path/source_tree.c
    ${PROJECT_SOURCE_DIR}/src/render/path/sky_table.c)

# One program, because the CPU driver compiles the shaders anew for each.
brume_test(indirect GPU
    SOURCES ../render/stage.c rooms.c furnaces.c leaks.c changes.c mirrors.c budget.c probes.c
            options.c sources.c bay.c accidents.c
    LINK brume_api_fixture brume_test_shapes)

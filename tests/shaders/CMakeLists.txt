brume_test(every_shader GPU INSTRUMENTED SOURCES small_scene.c LINK brume_api_fixture)
target_link_options(every_shader_test PRIVATE LINKER:--wrap=brume_graph_compute)

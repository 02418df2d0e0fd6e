brume_test(every_shader GPU INSTRUMENTED LINK brume_api_fixture brume_cli)
target_link_options(every_shader_test PRIVATE LINKER:--wrap=brume_graph_compute)

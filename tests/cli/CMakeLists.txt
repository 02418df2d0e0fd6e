add_library(brume_cli_fixture STATIC fixture.c)
target_link_libraries(brume_cli_fixture PUBLIC brume_image brume_scene_inputs)
add_dependencies(brume_cli_fixture brume)

brume_test(cli_usage LINK brume_cli_fixture)
brume_test(cli_output GPU LINK brume_cli_fixture)
brume_test(cli_machine GPU LINK brume_cli_fixture)
brume_test(cli_picture GPU LINK brume_cli_fixture)
brume_test(cli_placement GPU LINK brume_cli_fixture brume_test_vdb)

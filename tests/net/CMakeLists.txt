add_library(brume_net_fixture STATIC fixture.c relay.c)
target_link_libraries(brume_net_fixture PUBLIC brume_api_fixture brume_service)

brume_test(client LINK brume_net_fixture brume_forms_fixture brume_test_vdb)
brume_test(snapshots LINK brume_net)
brume_test(live LINK brume_net_fixture)
brume_test(crowd LINK brume_net_fixture)
brume_test(cli_connect GPU LINK brume_cli_fixture brume_test_gltf brume_test_vdb)

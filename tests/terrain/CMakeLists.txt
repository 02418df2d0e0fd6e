brume_test(terrain SOURCES heightmaps.c surface.c
    LINK brume_world_fixture brume_scene brume_image brume_test_transcoding z)

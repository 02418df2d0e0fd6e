brume_test(fields SOURCES fixture.c signs.c soft.c
    LINK brume_transcode_field brume_world brume_test_shapes)
brume_test(occluders SOURCES arm.c occluders.c kinds.c ../terrain/heightmaps.c
    LINK brume_world_fixture brume_scene brume_image brume_test_shapes brume_test_transcoding)

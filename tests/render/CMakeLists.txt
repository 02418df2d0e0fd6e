# One program, because the CPU driver compiles the shaders anew for each.
brume_test(render GPU
    SOURCES stage.c lighting.c output.c textures.c visibility.c volumes.c
    LINK brume_api_fixture brume_test_shapes)

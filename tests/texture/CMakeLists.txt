brume_test(texture LINK brume_format)

add_library(brume_device_decoder STATIC device_decoder.c)
target_link_libraries(brume_device_decoder PUBLIC brume_test_support brume_gpu)
brume_shaders(brume_device_decoder fetch_texels.comp)

brume_test(texture_blocks GPU INSTRUMENTED LINK brume_format brume_device_decoder)

brume_test(texture LINK brume_format)

brume_test(texture_blocks GPU INSTRUMENTED LINK brume_format brume_gpu)
brume_shaders(texture_blocks_test fetch_texels.comp)

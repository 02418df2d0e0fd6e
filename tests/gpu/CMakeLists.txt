brume_test(graph GPU INSTRUMENTED LINK brume_gpu)
brume_shaders(graph_test add_words.comp)

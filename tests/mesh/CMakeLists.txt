add_library(brume_test_shapes STATIC shapes.c)
target_link_libraries(brume_test_shapes PUBLIC brume_test_support brume_format)

brume_test(mesh LINK brume_test_shapes)

brume_layer(api LINK brume_export brume_scene brume_render brume_image)
target_compile_definitions(brume_api PUBLIC BRUME_VERSION="${PROJECT_VERSION}")

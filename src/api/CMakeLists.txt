brume_layer(api LINK brume_export brume_scene brume_render brume_image)
set_property(SOURCE context.c PROPERTY COMPILE_DEFINITIONS BRUME_VERSION="${PROJECT_VERSION}")

brume_layer(render LINK brume_gpu brume_sea)
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS *.comp)
brume_shaders(brume_render ${shaders})

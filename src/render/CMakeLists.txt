brume_layer(render LINK brume_gpu brume_sea)
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS *.comp *.rgen *.rmiss *.rchit)
brume_shaders(brume_render ${shaders}
    TRACING indirect_rays light_catcher light_direct light_rays path_reference path_trace rays_trace
            water_reflect_traced)

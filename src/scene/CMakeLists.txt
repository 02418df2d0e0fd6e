brume_layer(scene LINK brume_world)

brume_layer(export LINK brume_world brume_image)

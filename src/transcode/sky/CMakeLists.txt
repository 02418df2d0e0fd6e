brume_layer(transcode_sky LINK brume_image brume_format)

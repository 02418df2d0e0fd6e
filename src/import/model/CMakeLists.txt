brume_layer(import_model LINK brume_format brume_image)

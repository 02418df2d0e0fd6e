brume_layer(import_gltf LINK brume_import_model PACKAGES draco)

brume_layer(import_assimp LINK brume_import_model PACKAGES assimp)

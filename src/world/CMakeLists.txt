brume_layer(world LINK brume_store brume_sea)

brume_layer(store LINK brume_base PACKAGES libxxhash)

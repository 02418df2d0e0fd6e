brume_layer(sea LINK brume_format)

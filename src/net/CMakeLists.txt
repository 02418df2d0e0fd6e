brume_layer(net LINK brume_store PACKAGES libcurl libarchive)

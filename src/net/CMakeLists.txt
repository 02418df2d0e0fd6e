brume_layer(net LINK brume_api PACKAGES libcurl libarchive)

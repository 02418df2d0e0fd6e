# Each format's reader and writer is a file of its own, so a program that only writes pictures
# links no decoder.
brume_layer(image LINK brume_base PACKAGES spng libjpeg libwebp OpenEXR stb zlib)

# Each format's reader and writer is a file of its own, so a program that only writes pictures
# links no decoder.
brume_layer(image LINK brume_base PACKAGES spng libjpeg libwebp OpenEXR stb libdeflate)
set_property(SOURCE versions.c PROPERTY COMPILE_DEFINITIONS BRUME_JPEG_VERSION="${libjpeg_VERSION}"
    BRUME_WEBP_VERSION="${libwebp_VERSION}" BRUME_EXR_VERSION="${OpenEXR_VERSION}")

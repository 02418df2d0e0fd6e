find_library(BRUME_EMBREE NAMES embree4 embree3 REQUIRED)
brume_layer(transcode_shared LINK brume_base ${BRUME_EMBREE})

find_library(BRUME_EMBREE NAMES embree4 embree3 REQUIRED)
brume_layer(transcode_aggregate LINK brume_format ${BRUME_EMBREE} PACKAGES jansson)

brume_layer(service LINK brume_net PACKAGES libmicrohttpd libnats)

# The service serves its own description.
set(description ${PROJECT_SOURCE_DIR}/docs/openapi.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${description})
file(READ ${description} digits HEX)
string(REGEX REPLACE ".." "0x\\0," bytes ${digits})
file(CONFIGURE OUTPUT openapi.c CONTENT "const unsigned char brume_openapi_text[] = {@bytes@ 0};\n")
target_sources(brume_service PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/openapi.c)

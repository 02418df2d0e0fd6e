# Each folder here reads one kind of source, so a test links only the libraries that it needs.
add_subdirectory(model)
add_subdirectory(gltf)
add_subdirectory(assimp)
add_subdirectory(vdb)

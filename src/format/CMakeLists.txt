find_package(meshoptimizer REQUIRED)
brume_layer(format LINK brume_base meshoptimizer::meshoptimizer PACKAGES libzstd)

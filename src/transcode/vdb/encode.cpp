#include "transcode/vdb/encode.h"

#include <openvdb/io/Archive.h>
#include <openvdb/openvdb.h>
#include <sstream>

using openvdb::GridBase;

namespace {

/* The library's own Stream leaves out the offsets by which readers find one grid of several. */
struct seekable_archive : openvdb::io::Archive {
    std::string encode(const openvdb::GridPtrVec &grids) const {
        std::ostringstream stream(std::ios::binary);
        write(stream, grids, true);
        return stream.str();
    }
};

/* The library's factory makes the grid, since constructing one here would take long to compile. */
template <typename Grid>
GridBase::Ptr make_grid(const char *type, const uint32_t *counts, const float *floats) {
    using Value = typename Grid::ValueType;
    GridBase::Ptr grid = GridBase::createGrid(type);
    auto &root = static_cast<typename Grid::TreeType &>(grid->baseTree()).root();
    const Value *value = reinterpret_cast<const Value *>(floats);
    const openvdb::CoordBBox box(openvdb::Coord(0),
                                 openvdb::Coord(openvdb::Vec3I(counts)).offsetBy(-1));
    for (auto voxel = box.beginXYZ(); voxel; ++voxel, ++value)
        if (*value != Value(0))
            root.setValueOn(*voxel, *value);
    return grid;
}

GridBase::Ptr make_channel(const brume_vdb_contents &contents, const brume_vdb_channel &channel) {
    const bool is_vector = channel.component_count == 3;
    GridBase::Ptr grid =
        is_vector
            ? make_grid<openvdb::Vec3SGrid>("Tree_vec3s_5_4_3", contents.counts, channel.values)
            : make_grid<openvdb::FloatGrid>("Tree_float_5_4_3", contents.counts, channel.values);
    openvdb::Mat4d matrix = openvdb::Mat4d::identity();
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            matrix(column, row) = contents.volume_from_voxel[row][column];
    grid->setTransform(openvdb::math::Transform::createLinearTransform(matrix));
    grid->setName(channel.name);
    grid->setCreator("Brume");
    if (is_vector)
        grid->setVectorType(openvdb::VEC_CONTRAVARIANT_RELATIVE);
    else
        grid->setGridClass(openvdb::GRID_FOG_VOLUME);
    return grid;
}

} // namespace

char *brume_vdb_encode(const brume_vdb_contents *contents, size_t *size) {
    try {
        openvdb::initialize();
        openvdb::GridPtrVec grids;
        for (size_t index = 0; index < contents->channel_count; index++)
            grids.push_back(make_channel(*contents, contents->channels[index]));
        const std::string file = seekable_archive().encode(grids);
        char *copy = static_cast<char *>(malloc(*size = file.size()));
        if (copy)
            file.copy(copy, file.size());
        return copy;
    } catch (const std::exception &) {
        return nullptr;
    }
}

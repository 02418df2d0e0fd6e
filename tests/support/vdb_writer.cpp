#include "support/vdb_writer.h"

#include <fstream>
#include <openvdb/io/Stream.h>
#include <openvdb/openvdb.h>

using openvdb::GridBase;
using openvdb::math::Transform;

namespace {

openvdb::CoordBBox box_of(const vdb_grid &desc) {
    return {openvdb::Coord(desc.first), openvdb::Coord(desc.last)};
}

Transform::Ptr transform_of(const vdb_grid &desc) {
    const openvdb::CoordBBox box = box_of(desc);
    if (desc.frustum_taper > 0)
        return Transform::createFrustumTransform({box.min().asVec3d(), box.max().asVec3d()},
                                                 desc.frustum_taper, 1);
    openvdb::Mat4d matrix = openvdb::Mat4d::identity();
    if (brume_affine_determinant(&desc.volume_from_voxel) != 0)
        for (int row = 0; row < 3; row++)
            for (int column = 0; column < 4; column++)
                matrix(column, row) = desc.volume_from_voxel.rows[row][column];
    return Transform::createLinearTransform(matrix);
}

/* The library's factory makes the grid, since constructing one here would take long to compile.
 * Grid::gridType() is no way to its name: a second copy of that function crashes the library's. */
template <typename Grid>
GridBase::Ptr make_grid(const vdb_grid &desc, const char *type, typename Grid::ValueType unit) {
    using Value = typename Grid::ValueType;
    GridBase::Ptr grid = GridBase::createGrid(type);
    auto &root = static_cast<typename Grid::TreeType &>(grid->baseTree()).root();
    if (!desc.field) {
        if constexpr (std::is_same_v<Value, float>)
            root.fill(box_of(desc), static_cast<float>(desc.constant), desc.constant != 0);
        return grid;
    }
    const Transform::Ptr transform = transform_of(desc);
    const double width = desc.level_set_width;
    for (const openvdb::Coord &voxel : box_of(desc)) {
        const openvdb::Vec3d point = transform->indexToWorld(voxel);
        const double value = desc.field({{point.x(), point.y(), point.z()}});
        if (width > 0 ? std::abs(value) < width : value != 0)
            root.setValueOn(voxel, Value(unit * value));
        else if (width > 0 && value < 0)
            root.setValueOff(voxel, Value(unit * -width));
    }
    return grid;
}

GridBase::Ptr make_any_grid(const vdb_grid &desc) {
    switch (desc.type) {
    case VDB_DOUBLE:
        return make_grid<openvdb::DoubleGrid>(desc, "Tree_double_5_4_3", 1);
    case VDB_INTEGER:
        return make_grid<openvdb::Int32Grid>(desc, "Tree_int32_5_4_3", 1);
    case VDB_VECTOR:
        return make_grid<openvdb::Vec3SGrid>(desc, "Tree_vec3s_5_4_3", {1, 2, -2});
    case VDB_POINTS:
        return GridBase::createGrid("Tree_ptdataidx32_5_4_3");
    default:
        return make_grid<openvdb::FloatGrid>(desc, "Tree_float_5_4_3", 1);
    }
}

} // namespace

void vdb_write(const char *path, vdb_storage storage, const vdb_grid *grids, size_t count) {
    openvdb::initialize();
    std::vector<GridBase::Ptr> made;
    for (const vdb_grid *desc = grids; desc < grids + count; desc++) {
        made.push_back(desc->shares_previous_voxels ? made.back()->copyGrid()
                                                    : make_any_grid(*desc));
        made.back()->setName(desc->name ? desc->name : "");
        made.back()->setTransform(transform_of(*desc));
        made.back()->setSaveFloatAsHalf(desc->type == VDB_HALF);
        if (desc->level_set_width > 0)
            made.back()->setGridClass(openvdb::GRID_LEVEL_SET);
    }
    if (storage == VDB_STREAMED) {
        std::ofstream stream(path, std::ios::binary);
        return openvdb::io::Stream(stream).write(made);
    }
    const uint32_t codecs[] = {openvdb::io::COMPRESS_BLOSC, openvdb::io::COMPRESS_ZIP};
    openvdb::io::File file(path);
    file.setCompression(storage == VDB_RAW ? 0
                                           : codecs[storage] | openvdb::io::COMPRESS_ACTIVE_MASK);
    file.write(made);
}

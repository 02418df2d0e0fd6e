/* Grids come from the library's own factory and are only walked here, so that this file
 * instantiates little and compiles quickly. */
#include "import/vdb/vdb_file.h"

#include <fstream>
#include <openvdb/io/Archive.h>
#include <openvdb/io/GridDescriptor.h>
#include <openvdb/openvdb.h>

using openvdb::GridBase;

struct brume_vdb_grid {
    GridBase::Ptr tree_owner; /* an instance shares the tree of another grid */
    openvdb::math::Transform::Ptr transform;
};

namespace {

struct block_visitor {
    brume_vdb_visitor *visit;
    void *user;
};

template <typename Value>
constexpr uint32_t width_of = openvdb::VecTraits<Value>::Size;

template <typename Value>
void widen(const Value &value, float *floats) {
    if constexpr (width_of<Value> == 1)
        *floats = static_cast<float>(value);
    else
        for (int i = 0; i < 3; i++)
            floats[i] = static_cast<float>(value[i]);
}

template <typename Node>
void visit_node(const Node &node, block_visitor visitor) {
    constexpr uint32_t width = width_of<typename Node::ValueType>;
    if constexpr (Node::LEVEL == 0) {
        float values[width * Node::SIZE];
        bool is_active[Node::SIZE];
        for (openvdb::Index i = 0; i < Node::SIZE; i++) {
            widen(node.getValue(i), &values[width * i]);
            is_active[i] = node.isValueOn(i);
        }
        const openvdb::Coord first = node.origin();
        const brume_vdb_block leaf = {
            {first.x(), first.y(), first.z()}, Node::DIM, Node::SIZE, width, values, is_active};
        visitor.visit(visitor.user, &leaf);
    } else {
        for (auto child = node.cbeginChildOn(); child; ++child)
            visit_node(*child, visitor);
        for (auto tile = node.cbeginValueAll(); tile; ++tile) {
            float value[width];
            widen(*tile, value);
            const bool is_active = tile.isValueOn();
            const openvdb::Coord first = tile.getCoord();
            const brume_vdb_block cube = {{first.x(), first.y(), first.z()},
                                          Node::ChildNodeType::DIM,
                                          1,
                                          width,
                                          value,
                                          &is_active};
            visitor.visit(visitor.user, &cube);
        }
    }
}

template <typename Grid>
void visit_grid(const GridBase &grid, block_visitor visitor) {
    const openvdb::TreeBase &tree = grid.constBaseTree();
    visit_node(static_cast<const typename Grid::TreeType &>(tree).root(), visitor);
}

struct grid_type {
    const char *name;
    brume_vdb_kind kind;
    void (*visit)(const GridBase &grid, block_visitor visitor);
};

grid_type find_type(const std::string &name) {
    static const grid_type types[] = {
        {"Tree_float_5_4_3", BRUME_VDB_REAL, visit_grid<openvdb::FloatGrid>},
        {"Tree_double_5_4_3", BRUME_VDB_REAL, visit_grid<openvdb::DoubleGrid>},
        {"Tree_int32_5_4_3", BRUME_VDB_INTEGER, visit_grid<openvdb::Int32Grid>},
        {"Tree_bool_5_4_3", BRUME_VDB_INTEGER, visit_grid<openvdb::BoolGrid>},
        {"Tree_mask_5_4_3", BRUME_VDB_INTEGER, visit_grid<openvdb::MaskGrid>},
        {"Tree_vec3s_5_4_3", BRUME_VDB_VECTOR, visit_grid<openvdb::Vec3SGrid>},
        {"Tree_vec3d_5_4_3", BRUME_VDB_VECTOR, visit_grid<openvdb::Vec3DGrid>},
    };
    for (const grid_type &type : types)
        if (name == type.name)
            return type;
    return {};
}

struct listed_grid {
    openvdb::io::GridDescriptor descriptor;
    /* Null for an unknown type. It has only its metadata, unless the file cannot be skipped in. */
    GridBase::Ptr grid;
};

} // namespace

/* openvdb::io::File takes a file that ends early for one full of zeros, and gives up on a whole
 * file for one grid of an unknown type. This reads as it does, but through a stream that throws. */
struct brume_vdb_file : openvdb::io::Archive {
    std::ifstream stream;
    openvdb::io::StreamMetadata::Ptr stream_metadata{new openvdb::io::StreamMetadata};
    std::streamoff size = 0;
    std::vector<listed_grid> grids;

    void list_grids() {
        readHeader(stream);
        openvdb::io::setStreamMetadataPtr(stream, stream_metadata, false);
        openvdb::io::setVersion(stream, libraryVersion(), fileVersion());
        openvdb::io::setDataCompression(stream, compression());
        openvdb::MetaMap().readMeta(stream);
        for (int32_t count = readGridCount(stream); count > 0; count--)
            list_next_grid(grids.emplace_back());
    }

    void list_next_grid(listed_grid &listed) {
        try {
            listed.grid = listed.descriptor.read(stream);
        } catch (const openvdb::LookupError &) {
            if (!inputHasGridOffsets())
                throw;
            int64_t positions[3];
            stream.read(reinterpret_cast<char *>(positions), sizeof positions);
            listed.descriptor.setEndPos(positions[2]);
        }
        if (!inputHasGridOffsets())
            return readGrid(listed.grid, listed.descriptor, stream);
        /* A writer fills in the end only once it has written the grid. */
        if (listed.descriptor.getEndPos() < stream.tellg() || listed.descriptor.getEndPos() > size)
            stream.setstate(std::ios::failbit);
        if (listed.grid) {
            readGridCompression(stream);
            listed.grid->readMeta(stream);
        }
        listed.descriptor.seekToEnd(stream);
    }

    GridBase::Ptr load(const listed_grid &listed) {
        if (!inputHasGridOffsets())
            return listed.grid;
        GridBase::Ptr grid = GridBase::createGrid(listed.descriptor.gridType());
        grid->setSaveFloatAsHalf(listed.descriptor.saveFloatAsHalf());
        listed.descriptor.seekToGrid(stream);
        readGrid(grid, listed.descriptor, stream);
        return grid;
    }

    brume_vdb_grid read_grid(const listed_grid &listed) {
        const GridBase::Ptr grid = load(listed);
        if (!listed.descriptor.isInstance())
            return {grid, grid->transformPtr()};
        for (const listed_grid &parent : grids)
            if (parent.descriptor.uniqueName() == listed.descriptor.instanceParentName() &&
                parent.descriptor.gridType() == listed.descriptor.gridType())
                return {load(parent), grid->transformPtr()};
        throw std::runtime_error("a grid shares the voxels of one that is missing");
    }

    void explain(const std::exception &exception, brume_error *error) const {
        if (stream.fail())
            brume_error_set(error, BRUME_ERROR_CORRUPT,
                            "the file is truncated, or still being written");
        else if (fileVersion() > openvdb::OPENVDB_FILE_VERSION)
            brume_error_set(error, BRUME_ERROR_UNSUPPORTED,
                            "the file has VDB format %u, newer than the %u of OpenVDB %s: %.200s",
                            fileVersion(), openvdb::OPENVDB_FILE_VERSION, brume_vdb_version(),
                            exception.what());
        else
            brume_error_set(error, BRUME_ERROR_CORRUPT, "the file is damaged: %.200s",
                            exception.what());
    }
};

const char *brume_vdb_version(void) {
    return OPENVDB_LIBRARY_VERSION_STRING;
}

brume_vdb_file *brume_vdb_open(const char *path, brume_error *error) {
    openvdb::initialize();
    auto file = std::make_unique<brume_vdb_file>();
    std::ifstream &stream = file->stream;
    stream.open(path, std::ios::binary | std::ios::ate);
    file->size = stream.tellg();
    int64_t magic = 0;
    stream.seekg(0).read(reinterpret_cast<char *>(&magic), sizeof magic).seekg(0);
    if (magic != openvdb::OPENVDB_MAGIC) {
        brume_error_set(error, BRUME_ERROR_CORRUPT,
                        file->size ? "not a VDB file" : "the file is empty");
        return nullptr;
    }
    try {
        stream.exceptions(std::ios::failbit | std::ios::badbit);
        file->list_grids();
        return file.release();
    } catch (const std::exception &exception) {
        file->explain(exception, error);
        return nullptr;
    }
}

void brume_vdb_close(brume_vdb_file *file) {
    delete file;
}

size_t brume_vdb_entry_count(const brume_vdb_file *file) {
    return file->grids.size();
}

brume_vdb_entry brume_vdb_entry_at(const brume_vdb_file *file, size_t index) {
    const auto &[descriptor, grid] = file->grids[index];
    brume_vdb_entry entry = {descriptor.gridName().c_str(),
                             descriptor.gridType().c_str(),
                             find_type(descriptor.gridType()).kind,
                             false,
                             false,
                             -1};
    if (!grid)
        return entry;
    entry.is_fog = grid->getGridClass() == openvdb::GRID_FOG_VOLUME;
    entry.is_level_set = grid->getGridClass() == openvdb::GRID_LEVEL_SET;
    if (auto count = grid->getMetadata<openvdb::Int64Metadata>(GridBase::META_FILE_VOXEL_COUNT))
        entry.voxel_count = count->value();
    return entry;
}

brume_vdb_grid *brume_vdb_grid_read(brume_vdb_file *file, size_t index, brume_error *error) {
    try {
        return new brume_vdb_grid(file->read_grid(file->grids[index]));
    } catch (const std::exception &exception) {
        file->explain(exception, error);
        return nullptr;
    }
}

void brume_vdb_grid_free(brume_vdb_grid *grid) {
    delete grid;
}

void brume_vdb_grid_visit(const brume_vdb_grid *grid, brume_vdb_visitor *visit, void *user) {
    if (const grid_type type = find_type(grid->tree_owner->type()); type.visit)
        type.visit(*grid->tree_owner, {visit, user});
}

bool brume_vdb_grid_affine(const brume_vdb_grid *grid, brume_affine *volume_from_voxel) {
    if (!grid->transform->isLinear())
        return false;
    /* OpenVDB multiplies row vectors. */
    const openvdb::Mat4d matrix = grid->transform->baseMap()->getAffineMap()->getMat4();
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            volume_from_voxel->rows[row][column] = matrix(column, row);
    return true;
}

brume_dvec3 brume_vdb_volume_from_voxel(const brume_vdb_grid *grid, brume_dvec3 point_voxel) {
    const openvdb::Vec3d point = grid->transform->indexToWorld(openvdb::Vec3d(point_voxel.raw));
    return {{point.x(), point.y(), point.z()}};
}

brume_dvec3 brume_vdb_voxel_from_volume(const brume_vdb_grid *grid, brume_dvec3 point_volume) {
    const openvdb::Vec3d point = grid->transform->worldToIndex(openvdb::Vec3d(point_volume.raw));
    return {{point.x(), point.y(), point.z()}};
}

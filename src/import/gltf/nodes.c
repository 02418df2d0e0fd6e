#include "import/gltf/nodes.h"

#include "import/gltf/accessors.h"
#include "import/gltf/attachments.h"

#include <math.h>
#include <string.h>

typedef struct waiting_node {
    uint32_t source, parent;
} waiting_node;

typedef struct scene_reader {
    brume_gltf *gltf;
    uint32_t *parents;             /* for each of the file's nodes */
    BRUME_ARRAY(uint32_t) sources; /* for each of the model's nodes: its index in the file */
    BRUME_ARRAY(waiting_node) stack;
} scene_reader;

static brume_gltf_item node_at(const scene_reader *reader, uint32_t index) {
    return brume_gltf_entry(reader->gltf, BRUME_GLTF_NODES, index);
}

static bool is_added(const scene_reader *reader, uint32_t index) {
    return reader->gltf->memos[BRUME_GLTF_NODES][index].is_known;
}

static bool find_parents(scene_reader *reader, uint32_t count) {
    memset(reader->parents, 0xff, count * sizeof *reader->parents);
    for (uint32_t parent = 0; parent < count; parent++) {
        const brume_gltf_item node = node_at(reader, parent);
        for (size_t i = 0; i < brume_gltf_length(node, "children"); i++) {
            const brume_gltf_item child =
                brume_gltf_follow_element(node, "children", i, BRUME_GLTF_NODES);
            if (!child.json)
                return false;
            const uint32_t other = reader->parents[child.index];
            if (other != BRUME_NONE && other != parent)
                return brume_gltf_fail(child,
                                       "is a child of both nodes[%u] and nodes[%u], but nodes must "
                                       "form a tree, with no cycle and no sharing",
                                       other, parent);
            reader->parents[child.index] = parent;
        }
    }
    return !reader->gltf->failed;
}

/* Climbs from each node until it meets a root or an earlier climb, or else its own trail. */
static bool check_for_cycles(const scene_reader *reader, uint32_t count) {
    uint32_t *climbs = brume_import_allocate(reader->gltf->import, count, sizeof *climbs);
    for (uint32_t start = 0; start < count; start++) {
        uint32_t node = start;
        for (; node != BRUME_NONE && climbs[node] == 0; node = reader->parents[node])
            climbs[node] = start + 1;
        if (node != BRUME_NONE && climbs[node] == start + 1)
            return brume_gltf_fail(node_at(reader, node),
                                   "is its own ancestor: the nodes form a cycle");
    }
    return true;
}

static void read_transform(brume_gltf_item source, brume_model_node *node) {
    double columns[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    brume_gltf_doubles(source, "matrix", 16, columns);
    if (fabs(columns[3]) + fabs(columns[7]) + fabs(columns[11]) > 1e-3)
        brume_gltf_reject(source, "\"matrix\" is not affine; is it stored row by row?");
    const brume_affine matrix = brume_affine_from_columns(columns);
    brume_import_set_matrix(source.gltf->import, node, &matrix);
    brume_gltf_doubles(source, "translation", 3, node->translation.raw);
    brume_gltf_doubles(source, "rotation", 4, node->rotation);
    brume_gltf_doubles(source, "scale", 3, node->scale.raw);
    brume_import_normalize_rotation(node->rotation);
}

/* Extras may hold anything, so what is not understood is no fault. Blender writes a switch as a
 * number. */
static uint32_t read_marks(brume_gltf_item source) {
    static const struct {
        const char *key;
        brume_node_mark mark;
    } switches[] = {{"slim", BRUME_NODE_IS_GROUP},
                    {"latency_critical", BRUME_NODE_IS_LATENCY_CRITICAL},
                    {"movable", BRUME_NODE_IS_MOVABLE}};
    const json_t *extras = json_object_get(source.json, "extras");
    uint32_t marks = 0;
    for (size_t i = 0; i < BRUME_COUNT(switches); i++) {
        const json_t *value = json_object_get(extras, switches[i].key);
        if (json_is_true(value) || json_number_value(value) != 0)
            marks |= switches[i].mark;
    }
    return marks;
}

/* A tree that is not shown is there only for its joints. */
static void add_tree(scene_reader *reader, uint32_t root, bool is_shown) {
    brume_array_push(&reader->stack, (waiting_node){root, BRUME_NONE});
    while (reader->stack.count > 0 && !reader->gltf->failed) {
        const waiting_node next = reader->stack.items[--reader->stack.count];
        if (is_added(reader, next.source))
            continue;
        const brume_gltf_item source = node_at(reader, next.source);
        brume_model_node node = brume_model_node_default();
        node.parent = next.parent;
        node.marks = read_marks(source);
        read_transform(source, &node);
        if (is_shown)
            brume_gltf_attach_all(source, &node);
        const uint32_t index =
            brume_import_add_node(reader->gltf->import, brume_gltf_string(source, "name"), node);
        *brume_gltf_memo_of(source) = (brume_gltf_memo){.is_known = true, .index = index};
        brume_array_push(&reader->sources, next.source);
        for (size_t i = brume_gltf_length(source, "children"); i-- > 0;) {
            const uint32_t child =
                brume_gltf_follow_element(source, "children", i, BRUME_GLTF_NODES).index;
            brume_array_push(&reader->stack, (waiting_node){child, index});
        }
    }
}

/* Some exporters list children among a scene's roots. They get their turn after the true roots,
 * which have usually added them already. */
static void add_listed_trees(scene_reader *reader, brume_gltf_item scene) {
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < brume_gltf_length(scene, "nodes"); i++) {
            const brume_gltf_item node =
                brume_gltf_follow_element(scene, "nodes", i, BRUME_GLTF_NODES);
            if (node.json && (pass == 1 || reader->parents[node.index] == BRUME_NONE))
                add_tree(reader, node.index, true);
        }
    }
}

/* A file with meshes but no nodes is a library, and whoever opens it wants to see them. */
static void add_bare_meshes(brume_gltf *gltf) {
    for (uint32_t i = 0; i < brume_gltf_count(gltf, BRUME_GLTF_MESHES) && !gltf->failed; i++) {
        const brume_gltf_item mesh = brume_gltf_entry(gltf, BRUME_GLTF_MESHES, i);
        brume_model_node node = brume_model_node_default();
        brume_gltf_attach_mesh(mesh, mesh, &node);
        brume_import_add_node(gltf->import, brume_gltf_string(mesh, "name"), node);
    }
}

static uint32_t use_joint(scene_reader *reader, brume_gltf_item joint) {
    uint32_t root = joint.index;
    while (!is_added(reader, root) && reader->parents[root] != BRUME_NONE)
        root = reader->parents[root];
    add_tree(reader, root, false);
    return brume_gltf_memo_of(joint)->index;
}

static uint32_t add_skin(scene_reader *reader, brume_gltf_item skin) {
    brume_model_source *model = &reader->gltf->import->model;
    const size_t count = brume_gltf_length(skin, "joints");
    const brume_gltf_values binds = brume_gltf_read_finite(
        brume_gltf_follow(skin, "inverseBindMatrices", BRUME_GLTF_ACCESSORS), 16);
    if (binds.values && binds.count < count)
        brume_gltf_reject(skin, "has %zu joints but %zu inverse bind matrices", count, binds.count);
    brume_gltf_within_limit(skin, "joints", model->joints.count + count, BRUME_IMPORT_MAX_ITEMS);
    brume_array_push(&model->skins, (brume_model_skin){model->joints.count, count});
    for (size_t i = 0; i < count; i++) {
        const brume_gltf_item node = brume_gltf_follow_element(skin, "joints", i, BRUME_GLTF_NODES);
        if (reader->gltf->failed)
            break;
        double columns[16];
        for (int k = 0; k < 16; k++)
            columns[k] = binds.values ? binds.values[16 * i + k] : (float)(k % 5 == 0);
        const brume_model_joint joint = {.joint_from_bind = brume_affine_from_columns(columns),
                                         .node = use_joint(reader, node)};
        brume_array_push(&model->joints, joint);
    }
    return model->skins.count - 1;
}

static void attach_skins(scene_reader *reader) {
    brume_model_source *model = &reader->gltf->import->model;
    for (size_t i = 0; i < reader->sources.count && !reader->gltf->failed; i++) {
        const brume_gltf_item skin =
            brume_gltf_follow(node_at(reader, reader->sources.items[i]), "skin", BRUME_GLTF_SKINS);
        if (!skin.json || model->nodes.items[i].mesh == BRUME_NONE)
            continue;
        brume_gltf_memo *memo = brume_gltf_memo_of(skin);
        if (!memo->is_known)
            *memo = (brume_gltf_memo){.is_known = true, .index = add_skin(reader, skin)};
        model->nodes.items[i].skin = memo->index;
    }
}

void brume_gltf_add_scene(brume_gltf *gltf) {
    const uint32_t count = brume_gltf_count(gltf, BRUME_GLTF_NODES);
    scene_reader reader = {.gltf = gltf,
                           .parents = brume_import_allocate(gltf->import, count, sizeof(uint32_t))};
    if (!find_parents(&reader, count) || !check_for_cycles(&reader, count))
        return;
    brume_gltf_add_cameras(gltf);
    brume_gltf_item scene = brume_gltf_follow(brume_gltf_root(gltf), "scene", BRUME_GLTF_SCENES);
    if (!scene.json && brume_gltf_count(gltf, BRUME_GLTF_SCENES) > 0)
        scene = brume_gltf_entry(gltf, BRUME_GLTF_SCENES, 0);
    add_listed_trees(&reader, scene);
    for (uint32_t i = 0; !scene.json && i < count; i++)
        if (reader.parents[i] == BRUME_NONE)
            add_tree(&reader, i, true);
    if (count == 0)
        add_bare_meshes(gltf);
    attach_skins(&reader);
    free(reader.sources.items);
    free(reader.stack.items);
}

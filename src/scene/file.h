/* One scene file, from its parsing to its place in a world. */
#pragma once

#include "scene/names.h"
#include "world/sources.h"
#include "world/world.h"

typedef struct brume_scene_file {
    const char *path;
    const char *search_folder; /* as in brume_scene_inputs */
    brume_node root;
    brume_world *world;
    const brume_log *log;
    /* One for each of its groups and of its models, while it is being populated. */
    brume_group *groups;
    brume_instance *instances;
    brume_scene_names names; /* for as long */
} brume_scene_file;

/* These three fail through the file's root. Errors leave out the file's name. */
void brume_scene_file_read_options(const brume_scene_file *file, brume_option_values *options);
bool brume_scene_file_check_keys(const brume_scene_file *file);
void brume_scene_file_populate(brume_scene_file *file);

/* A copy with a slash for each backslash, which the caller frees. */
char *brume_scene_with_slashes(const char *path);

/* The path that a "file" key stands for, which the caller frees. Null if it fails. */
char *brume_scene_file_locate(const brume_scene_file *file, brume_node key);

/* Reads an object's "asset" and "file". It needs one, and the caller frees the path. */
brume_origin brume_scene_file_origin(const brume_scene_file *file, brume_node object);

/* Each reads one object of the file and adds it to the world. */
brume_group brume_scene_file_add_group(const brume_scene_file *file, brume_node group);
brume_instance brume_scene_file_add_model(const brume_scene_file *file, brume_node model);
void brume_scene_file_add_terrain(const brume_scene_file *file, brume_node terrain);
void brume_scene_file_add_volume(const brume_scene_file *file, brume_node volume);
brume_grid brume_scene_file_add_fluid(const brume_scene_file *file, brume_node fluid);
void brume_scene_file_add_light(const brume_scene_file *file, brume_node light);
void brume_scene_file_add_fog(const brume_scene_file *file, brume_node fog);
void brume_scene_file_set_sky(const brume_scene_file *file, brume_node sky);
void brume_scene_file_set_water(const brume_scene_file *file, brume_node water);
void brume_scene_file_set_camera(const brume_scene_file *file, brume_node camera);

/* The entries of one key of a scene file, each with what it has made in the world. */
#pragma once

#include "scene/file.h"

typedef struct brume_entry_record {
    json_t *json; /* within the file's root; that of a setting may be gone, and is not read */
    brume_ids made;
    brume_id object; /* the one of those that stands in the scene */
    /* While a new text is being read. A new entry that has a `predecessor` takes its objects. */
    struct brume_entry_record *predecessor;
    bool is_taken;
} brume_entry_record;

typedef BRUME_ARRAY(brume_entry_record) brume_entry_records;

typedef struct brume_section {
    const char *key;
    void (*add)(const brume_scene_file *file, brume_node entry);
    bool accepts_one;       /* an object in place of a list */
    bool moves_in_place;    /* its objects take a transform */
    const char *naming_key; /* by which an entry refers to those of the section before it */
} brume_section;

/* Gives a record for each entry. Those that equal an earlier one name that as their predecessor,
 * unless they refer to a section that `has_new_names`; the rest are added to the world. */
brume_entry_records brume_entries_read(const brume_scene_file *file, const brume_section *section,
                                       brume_entry_records *earlier, bool has_new_names);
/* Whether any of them has come or gone. */
bool brume_entries_differ(const brume_entry_records *records, const brume_entry_records *earlier);
/* Waits for what the new ones load. */
void brume_entries_wait(const brume_scene_file *file, const brume_entry_records *records);

/* One of these two follows. The first replaces `earlier`; the second leaves it as it was. */
void brume_entries_commit(brume_world *world, brume_entry_records *records,
                          brume_entry_records *earlier);
void brume_entries_abandon(brume_world *world, brume_entry_records *records,
                           brume_entry_records *earlier);

/* Takes all their objects out of the world. */
void brume_entries_clear(brume_world *world, brume_entry_records *records);

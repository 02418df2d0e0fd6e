/* What a field or a set of capsules is made of: one draw, or the still parts of a group. */
#pragma once

#include "world/occlusion/capsules.h"
#include "world/occlusion/sizing.h"
#include "world/slim/assembly.h"

typedef struct brume_subject {
    brume_assembly *assembly; /* null for a draw */
    brume_member member;      /* zeroed for a group */
} brume_subject;

typedef struct brume_subject_design {
    brume_hash address; /* equal for subjects that occlude alike, wherever they stand */
    brume_sizing sizing;
    bool occludes, is_skinned;
} brume_subject_design;

brume_subject_design brume_subject_describe(brume_subject subject);
/* Of all that a design takes from a material. */
brume_hash brume_subject_hash_material(const brume_bound_material *material);
const char *brume_subject_label(brume_subject subject);

/* The input of the transcoder. */
brume_writer brume_subject_pack(brume_subject subject, const brume_field_settings *settings);
/* For a skinned one. */
brume_bone_capsules brume_subject_fit_capsules(brume_subject subject);

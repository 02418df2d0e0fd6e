/* Which vertex or node of which pose is this thread's. */
#include "render/deform/deform_layout.h"
#include "render/shared/math.glsl"

uniform deform_block {
    brume_gpu_pose_buffer poses;
    brume_deform_run_buffer runs;
    brume_matrix_buffer joints;
    brume_float_buffer morph_weights;
    uint run_count;
};

bool find_work(out brume_gpu_pose pose, out uint item) {
    brume_deform_run run = runs.at[min(group_index(), run_count - 1u)];
    pose = poses.at[run.pose];
    item = run.first + gl_LocalInvocationIndex;
    return group_index() < run_count && gl_LocalInvocationIndex < run.count;
}

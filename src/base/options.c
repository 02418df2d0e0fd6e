/* The option table. */
#include "base/options.h"

#include "base/memory.h"
#include "base/option_types.h"

#define ROW(group_name, row_name, kind, field)                                                     \
    .group = (group_name), .name = (row_name), .type = &brume_option_##kind,                       \
    .offset = offsetof(brume_option_values, field)
#define RANGE(low, high) .minimum = (low), .maximum = (high)
#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})

const brume_option_definition brume_option_rows[] = {
    {ROW("Input", "volume_up", choice, volume_up), CHOICES("auto", "y", "z"),
     .default_text = "auto",
     .help = "The up axis of volumes that no scene file places. Automatic is z for files whose "
             "grids have the names that Blender or EmberGen gives, and y otherwise."},

    {ROW("Output", "size", size, frame), RANGE(1, 16384), .default_text = "1280x720",
     .help = "The picture's size in pixels."},
    {ROW("Output", "time", double, time_seconds), RANGE(-1e9, 1e9), .default_text = "0",
     .help = "The moment of a still, in seconds."},
    {ROW("Output", "frames", frames, frames), RANGE(0, 999999999), .default_text = "none",
     .help = "Renders a sequence, to name_####.ext or .mp4. Frame k is at k / fps seconds."},
    {ROW("Output", "fps", double, fps), RANGE(0.001, 10000), .default_text = "24",
     .help = "Frames a second. A still's motion is measured over one such frame."},
    {ROW("Output", "aov", list, aovs), .default_text = "none",
     CHOICES("depth", "normal", "albedo", "motion", "id", "transmittance", "reactive", "emission",
             "light_groups"),
     .help = "Extra layers of an EXR file."},
    {ROW("Output", "transparent", switch, frame.transparent), .default_text = "false",
     .help =
         "Leaves the sky out of the picture, for laying it over another. It still gives light."},
    {ROW("Output", "color_space", choice, color_space), CHOICES("rec709", "acescg"),
     .default_text = "rec709", .help = "The primaries of an EXR file's colour layers."},
    {ROW("Output", "view", choice, frame.view), .default_text = "picture",
     CHOICES("picture", "albedo", "normal", "depth", "motion", "instances", "clusters", "triangles",
             "transmittance", "diffuse_rays", "shadow_rays", "lights", "cascades", "froxels",
             "layers", "levels", "gi_paths", "gi_scores", "gi_levels", "gi_misses", "probes",
             "occlusion", "bent_normals", "mesh_fields", "global_field", "volume_steps",
             "volume_segments", "volume_entry", "volume_exit", "volume_rate", "volume_shadows",
             "volume_occlusion", "reactive"),
     .help = "A debug view in place of the picture."},
    {ROW("Output", "stats", string, stats_path), .default_text = "",
     .help = "A JSON file to write timings and counts to."},

    {ROW("Quality", "quality", choice, quality), .default_text = "high",
     CHOICES("low", "medium", "high", "ultra"),
     .help = "A preset of other options. An option that is given wins over it."},
    {ROW("Quality", "samples", integer, samples), RANGE(1, 1048576),
     .presets = {"4", "8", "16", "64"},
     .help = "Frames of one frozen moment that are averaged; 1 is a single frame with no history. "
             "A sequence draws real-time frames unless this is given."},
    {ROW("Quality", "texture_taps", integer, frame.texture_taps), RANGE(1, 16),
     .presets = {"1", "4", "8", "16"}, .help = "The most taps of anisotropic texture filtering."},
    {ROW("Quality", "volume_step_voxels", float, frame.volume_step_voxels), RANGE(0.1, 16),
     .presets = {"2", "1.5", "1", "0.5"}, .help = "The step of the march through a volume."},
    {ROW("Quality", "volume_shadow_size", integer, frame.volume_shadow_size), RANGE(16, 1024),
     .presets = {"128", "256", "512", "1024"},
     .help = "The most texels along a side of a sun's shadow map of volumes, rounded to a power of "
             "two from 32. A lamp's has half."},
    {ROW("Quality", "volume_half_rate_below", float, frame.volume_half_rate_below), RANGE(0, 1),
     .presets = {"1", "1", "0.95", "0.7"},
     .help = "The transmittance under which smoke is lit once for 2x2 pixels."},
    {ROW("Quality", "volume_quarter_rate_below", float, frame.volume_quarter_rate_below),
     RANGE(0, 1), .presets = {"0.7", "0.7", "0.6", "0"},
     .help = "The transmittance under which smoke is lit once for 4x4 pixels."},
    {ROW("Quality", "volume_mip_bias", double, volume_mip_bias), RANGE(-32, 32),
     .presets = {"1.5", "0.75", "0", "-1"},
     .help = "A distant volume uses coarser voxels, up to 2 to this power of a pixel."},
    {ROW("Quality", "volume_unpacking", float, frame.volume_unpacking), RANGE(0, 1e9),
     .presets = {"16", "16", "16", "0"},
     .help = "While the volumes span at most this many voxels for each pixel, they are unpacked "
             "into an image for each frame, which is faster to march."},
    {ROW("Quality", "fire_lamps", integer, fire_lamps), RANGE(1, 4),
     .presets = {"1", "2", "4", "4"},
     .help = "The lamps through which each fire lights the scene."},
    {ROW("Quality", "light_cutoff", float, frame.light_cutoff), RANGE(0, 1),
     .presets = {"0.004", "0.002", "0.0005", "0.0001"},
     .help =
         "A lamp with no range of its own ends where it adds this share of the display's white."},
    {ROW("Quality", "faint_light", float, frame.faint_light), RANGE(0, 1),
     .presets = {"0.15", "0.06", "0.03", "0"},
     .help = "In real-time frames, lights that together add less than this share of the display's "
             "white are sampled at random. 0 takes each of them, and filters its shadow map."},
    {ROW("Quality", "traced_lights", integer, frame.traced_lights), RANGE(0, 64),
     .presets = {"0", "4", "8", "64"},
     .help = "How many of the most important lights shadow surfaces by rays. The rest use maps."},
    {ROW("Quality", "shadow_ray_per_light", switch, frame.shadow_ray_per_light),
     .presets = {"false", "false", "false", "true"},
     .help = "Without it, a real-time pixel with three or more traced lights traces to one of the "
             "brightest, and reads the others' maps."},
    {ROW("Quality", "full_rate_rows", integer, frame.full_rate_rows), RANGE(0, 16384),
     .presets = {"360", "540", "720", "16384"},
     .help = "In taller real-time frames, water has one reflected ray for 2x2 pixels. In those "
             "over twice as tall it has one for 4x4, smoke is lit a step coarser, and indirect "
             "light and the march are found for 2x2."},
    {ROW("Quality", "traced_water", switch, frame.traced_water),
     .presets = {"false", "false", "true", "true"},
     .help = "Water reflects the scene by rays. Otherwise it reflects what is on the screen."},
    {ROW("Quality", "shadow_atlas_size", integer, frame.shadow_atlas_size), RANGE(512, 8192),
     .presets = {"2048", "2048", "4096", "8192"},
     .help = "All shadow maps share two squares with this side, rounded down to a power of two."},
    {ROW("Quality", "shadow_distance", float, frame.shadow_distance_m), RANGE(0.001, 100000),
     .default_text = "25",
     .help = "The metres that a sun's near cascades cover. The scrolling one covers eight times as "
             "far."},
    {ROW("Quality", "fog_tile_size", integer, frame.fog_tile_size), RANGE(1, 64),
     .presets = {"24", "16", "12", "8"},
     .help =
         "Pixels along a side of a cell of fog at 1080 rows. Smaller pictures get smaller cells."},
    {ROW("Quality", "fog_slices", integer, frame.fog_slices), RANGE(8, 512),
     .presets = {"32", "48", "64", "128"}, .help = "Cells of fog along the view."},
    {ROW("Quality", "fog_samples", integer, frame.fog_samples), RANGE(1, 16),
     .presets = {"1", "2", "2", "4"},
     .help = "Points that light each cell of fog in a real-time frame. A still has at least four "
             "times as many in all."},
    {ROW("Quality", "full_rate_layers", integer, frame.full_rate_layers), RANGE(0, 65536),
     .presets = {"1", "2", "3", "65536"},
     .help =
         "In real-time frames, deeper stacks of see-through surfaces are lit once for 2x2 pixels."},
    {ROW("Quality", "temporal_antialiasing", switch, frame.temporal_antialiasing),
     .default_text = "true", .help = "Blends each real-time frame with those before it."},
    {ROW("Quality", "render_scale", float, frame.render_scale), RANGE(0.33, 1), .default_text = "1",
     .help = "Real-time frames are drawn at this share of the width and height, and temporal "
             "anti-aliasing upscales them. Frames with extra layers are not."},
    {ROW("Quality", "warm_up_frames", integer, warm_up_frames), RANGE(0, 1024), .default_text = "8",
     .help = "Unsaved real-time frames that build up history before a sequence's first."},
    {ROW("Quality", "seed", integer, frame.seed), RANGE(0, UINT32_MAX), .default_text = "0",
     .help = "Picks the random sequence. The same seed gives the same noise."},

    {ROW("Detail", "slim", switch, slim), .default_text = "true",
     .help = "Draws groups through their levels of detail. Without it, every source is in full."},
    {ROW("Detail", "triangle_budget", integer, triangle_budget), RANGE(1, UINT32_MAX),
     .presets = {"1100000", "2400000", "4700000", "20000000"},
     .help = "The most triangles in view. A scene with more is split into groups automatically."},
    {ROW("Detail", "memory_budget", bytes, level_budget_bytes), RANGE(0, 0x1p60),
     .presets = {"96M", "256M", "512M", "2G"},
     .help = "For all levels of detail that are in memory. Automatic, or 0, has no limit."},
    {ROW("Detail", "level_error", float, level_error_px), RANGE(0, 1000),
     .presets = {"1", "0.75", "0.5", "0.25"},
     .help = "The pixels by which a level may be off when the budgets do not force more."},

    {ROW("Light", "gi", choice, frame.gi), CHOICES("none", "sky", "dfao", "orca", "path"),
     .presets = {"dfao", "orca", "orca", "orca"},
     .help = "Light besides the lamps and suns: none, the unoccluded sky, the sky occluded by "
             "distance fields, cached path tracing, or a full path from every pixel."},
    {ROW("Light", "bounces", integer, frame.bounces), RANGE(0, 1024), .default_text = "4",
     .help = "The most scattering events after the first. 0 leaves light that arrives straight "
             "from lights, emitters and the sky."},
    {ROW("Light", "reference", switch, frame.reference), .default_text = "false",
     .help = "The unbiased path tracer, media included, with one path a pixel in each sample. It "
             "has no cache and no denoiser."},
    {ROW("Light", "denoise", switch, frame.denoise), .default_text = "true",
     .help = "Filters indirect light. Without it, misses get paths and no ray is skipped."},
    {ROW("Light", "gi_paths_per_pixel", float, frame.gi_paths_per_pixel), RANGE(0.001, 1),
     .presets = {"0.03125", "0.03125", "0.0625", "0.25"},
     .help = "The budget of full paths in a frame, for each pixel within gi_rays. It is never "
             "under 4,096."},
    {ROW("Light", "gi_rays", integer, frame.gi_rays), RANGE(1, UINT32_MAX),
     .presets = {"260000", "260000", "520000", "100000000"},
     .help = "A real-time frame with more pixels than this skips rays to the cache, up to seven in "
             "eight. Sharp reflections keep theirs."},
    {ROW("Light", "gi_target_ms", float, frame.gi_target_ms), RANGE(0, 100000), .default_text = "0",
     .help = "In real time, the budget moves between 1/16 and 8 times its size so that a frame "
             "takes this long. 0 keeps it fixed."},
    {ROW("Light", "gi_scores", switch, frame.gi_scores), .default_text = "true",
     .help = "Gives sharp reflections more of the budget."},
    {ROW("Light", "gi_voxel_growth", choice, frame.gi_voxel_growth), CHOICES("2", "4", "8"),
     .default_text = "2",
     .help = "The edge of the cache's voxels on one level, over that on the last."},
    {ROW("Light", "gi_length_key", switch, frame.gi_length_key), .default_text = "false",
     .help = "The cache keeps rays of different lengths apart."},
    {ROW("Light", "gi_miss_paths", switch, frame.gi_miss_paths), .default_text = "false",
     .help = "A ray that misses the cache gets a full path, instead of its neighbours' light."},
    {ROW("Light", "gi_clamp", float, frame.gi_clamp), RANGE(0, 1e9), .default_text = "0",
     .help = "Limits what a path's first hit reflects to this many times the display's white, "
             "which trades light for fewer fireflies. 0 has no limit."},
    {ROW("Light", "gi_variance_scores", switch, frame.gi_variance_scores), .default_text = "false",
     .help = "Gives more of the budget to pixels that were noisy in the last frame."},
    {ROW("Light", "gi_history_weight", float, frame.gi_history_weight), RANGE(0, 1),
     .default_text = "0",
     .help = "Relights the last frame's paths on still geometry, and stores them again with this "
             "weight. Their later bounces lag by a frame."},
    {ROW("Light", "gi_probe_tails", switch, frame.gi_probe_tails), .default_text = "false",
     .help = "Paths end in the probes at their second hit, and the probes' rays come out of the "
             "budget. Those bounces lag, and have no limit."},
    {ROW("Light", "gi_skipped_rays", float, frame.gi_skipped_rays), RANGE(0, 0.75),
     .default_text = "0",
     .help = "The share of the rays to the cache that are left for the denoiser to fill in."},
    {ROW("Light", "probe_grid_size", integer, frame.probe_grid_size), RANGE(8, 96),
     .presets = {"24", "32", "48", "64"},
     .help = "Probes along a side of each of three grids, which are a quarter as high. They light "
             "fog, smoke and see-through surfaces."},
    {ROW("Light", "probe_spacing", float, frame.probe_spacing_m), RANGE(0.0001, 10000),
     .default_text = "0.6",
     .help = "Metres between the probes of the finest grid. Each next one has four times that."},
    {ROW("Light", "probe_rays", integer, frame.probe_rays), RANGE(64, 262144),
     .presets = {"8192", "8192", "16384", "65536"},
     .help = "The most paths that update probes in a frame. A still, or a cut, starts with 8 to 64 "
             "times as many."},

    {ROW("Occlusion", "dfao_distance", float, frame.dfao_distance_m), RANGE(0.001, 10000),
     .default_text = "10",
     .help = "The metres within which things hide the sky. The global field scales with it."},
    {ROW("Occlusion", "dfao_contrast", float, frame.dfao_contrast), RANGE(0.1, 10),
     .default_text = "1", .help = "The open share of the sky is raised to this power."},
    {ROW("Occlusion", "dfao_minimum", float, frame.dfao_minimum), RANGE(0, 1), .default_text = "0",
     .help = "The share of the sky that is left where all of it is hidden."},
    {ROW("Occlusion", "dfao_tint", color, frame.dfao_tint), RANGE(0, 1), .default_text = "0",
     .help = "The colour of the hidden part of the sky, as a share of the sky's."},
    {ROW("Occlusion", "dfao_ground", color, frame.dfao_ground), RANGE(0, 100), .default_text = "0",
     .help = "Unless it is 0, a ground of this colour under the open sky replaces the lower "
             "hemisphere. Above 1, it can stand for sunlit ground."},
    {ROW("Occlusion", "dfao_specular_cones", switch, frame.dfao_specular_cones),
     .default_text = "false",
     .help = "Reflections are dimmed by how their lobe meets the open cone, instead of by the "
             "plain share."},
    {ROW("Occlusion", "dfao_cell_size", integer, frame.dfao_cell_size), RANGE(1, 4),
     .presets = {"4", "2", "2", "1"},
     .help = "Pixels along a side of a cell that shares its cones. Stills of 16 samples or more "
             "use 1."},
    {ROW("Occlusion", "dfao_clipmap_size", integer, frame.dfao_clipmap_size), RANGE(32, 256),
     .default_text = "128",
     .help = "Voxels along a side of each clipmap of the global field, rounded down to a multiple "
             "of 8."},

    {ROW("Display", "exposure", exposure, frame), RANGE(-40, 60), .default_text = "auto",
     .help = "Metered from the picture, or fixed: 15 suits sunshine and 7 a lit room. EXR files "
             "are never exposed."},
    {ROW("Display", "exposure_stops", float, frame.exposure_stops), RANGE(-32, 32),
     .default_text = "0", .help = "Added to either kind of exposure. Positive is brighter."},
    {ROW("Display", "adaptation_seconds", float, frame.adaptation_seconds), RANGE(0, 3600),
     .default_text = "0.5",
     .help = "The time constant of automatic exposure in a sequence. 0 follows at once."},
    {ROW("Display", "shutter", float, frame.shutter_seconds), RANGE(0, 10), .default_text = "0",
     .help = "The seconds over which motion is blurred. Film's is half a frame."},
    {ROW("Display", "bloom", float, frame.bloom), RANGE(0, 1), .default_text = "0.04",
     .help = "The share of light that spreads into a glow. EXR files have none."},
    {ROW("Display", "tone_map", choice, frame.tone_map), CHOICES("agx", "neutral", "none"),
     .default_text = "agx", .help = "The curve from exposed light to the display. none clips."},

    {ROW("Machine", "device", string, device), .default_text = "",
     .help =
         "A Vulkan device's index, or part of its name. By default a GPU, else the CPU driver."},
    {ROW("Machine", "store_size", bytes, store_capacity_bytes), RANGE(0, 0x1p60),
     .default_text = "auto", .help = "The cap on the local store's size."},
    {ROW("Machine", "volume_memory", bytes, volume_memory_bytes), RANGE(0, 0x1p60),
     .default_text = "auto",
     .help =
         "The budget for the frames of volumes in main memory; 2 GiB if automatic. Volumes that "
         "do not fit are drawn coarser."},
    {ROW("Machine", "transcoder_memory", bytes, transcoder_memory_bytes), RANGE(0, 0x1p60),
     .default_text = "auto", .help = "The most memory that converting one file may take."},
    {ROW("Machine", "transcoder_seconds", double, transcoder_seconds), RANGE(0, 1e7),
     .default_text = "0",
     .help = "The most time that converting one file may take. 0 is automatic."},

    {ROW("Diagnosis", "occlusion_culling", switch, frame.occlusion_culling), .default_text = "true",
     .help = "Skips instances and clusters that others hide."},
    {ROW("Diagnosis", "light_clusters", switch, frame.light_clusters), .default_text = "true",
     .help = "Looks only at the lamps that can reach each part of the view."},
    {ROW("Diagnosis", "shadow_caching", switch, frame.shadow_caching), .default_text = "true",
     .help = "Keeps shadow maps until something in them moves."},
    {ROW("Diagnosis", "empty_space_skipping", switch, frame.empty_space_skipping),
     .default_text = "true", .help = "Skips the empty bricks of volumes."},
    {ROW("Diagnosis", "dfao_global_field", switch, frame.dfao_global_field), .default_text = "true",
     .help = "Cones leave the occluders' own fields for the global one. Without it, media get the "
             "open sky."},
    {ROW("Diagnosis", "nanovdb", switch, frame.nanovdb), .default_text = "false",
     .help = "Marches a scene's one volume through NanoVDB's Fp4 grid instead of bricks."},
    {ROW("Diagnosis", "ray_queries", switch, frame.ray_queries), .default_text = "true",
     .help = "Traces rays by the device's ray queries, where it has them."},
    {ROW("Diagnosis", "ray_pipeline", switch, frame.ray_pipeline), .default_text = "false",
     .help = "Traces the views diffuse_rays and shadow_rays by the driver's ray-tracing pipeline."},
    {ROW("Diagnosis", "overlap_passes", switch, frame.overlap_passes), .default_text = "true",
     .help = "Runs independent passes side by side, except in every seventh frame, from which the "
             "times of passes come."},
    {ROW("Diagnosis", "serialize_passes", switch, frame.serialize_passes), .default_text = "false",
     .help = "Puts a barrier after every pass and poisons transient memory, to expose hazards."},
};

_Static_assert(BRUME_COUNT(brume_option_rows) <= BRUME_OPTION_MAX_ROWS, "every row needs a source");

size_t brume_option_row_count(void) {
    return BRUME_COUNT(brume_option_rows);
}

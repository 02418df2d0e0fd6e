#include "render/timings.h"

#include "base/median.h"

#include <assert.h>
#include <string.h>

static uint32_t find_pass(brume_timings *timings, const char *name) {
    for (uint32_t i = 0; i < timings->name_count; i++)
        if (strcmp(timings->names[i], name) == 0)
            return i;
    assert(timings->name_count < BRUME_RENDER_MAX_PASSES);
    timings->names[timings->name_count] = name;
    return timings->name_count++;
}

static void add_passes(brume_timings *timings, size_t place, const brume_pass_time *passes,
                       size_t count) {
    for (size_t i = 0; i < count; i++)
        timings->pass_ms[find_pass(timings, passes[i].name)][place] += (float)passes[i].ms;
}

void brume_timings_add(brume_timings *timings, brume_graph_times times,
                       const brume_pass_time *apart, size_t apart_count) {
    for (size_t i = 0; i < apart_count; i++)
        times.total_ms += apart[i].ms;
    timings->frame_ms[timings->frame_count++ % BRUME_TIMED_FRAMES] = (float)times.total_ms;
    if (times.pass_count == 0)
        return;
    const size_t place = timings->itemized_count++ % BRUME_TIMED_FRAMES;
    for (uint32_t i = 0; i < timings->name_count; i++)
        timings->pass_ms[i][place] = 0;
    add_passes(timings, place, times.passes, times.pass_count);
    add_passes(timings, place, apart, apart_count);
}

void brume_timings_summarize(const brume_timings *timings, brume_render_stats *stats) {
    const uint32_t count = BRUME_MIN(timings->frame_count, BRUME_TIMED_FRAMES);
    stats->frame_count = count;
    if (count == 0)
        return;
    stats->frame_ms = brume_median(timings->frame_ms, count);
    for (uint32_t i = 0; i < count; i++)
        stats->slowest_frame_ms = fmax(stats->slowest_frame_ms, timings->frame_ms[i]);
    for (uint32_t i = 0; i < timings->name_count; i++) {
        stats->pass_names[stats->pass_count] = timings->names[i];
        stats->pass_ms[stats->pass_count] = brume_median(
            timings->pass_ms[i], BRUME_MIN(timings->itemized_count, BRUME_TIMED_FRAMES));
        stats->pass_count += stats->pass_ms[stats->pass_count] > 0;
    }
}

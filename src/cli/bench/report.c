#include "cli/bench/report.h"

#include "base/json.h"

#include <stdio.h>

static void print_score(const char *label, const json_t *result) {
    printf("  %-28s %10.4g %-8s  error %.4f", label, brume_json_number(result, "score"),
           brume_json_text(result, "unit"), brume_json_number(result, "error"));
    if (json_object_get(result, "flicker"))
        printf("  flicker %.4f", brume_json_number(result, "flicker"));
    putchar('\n');
}

static void print_floors(json_t *floors) {
    const char *passes;
    json_t *floor;
    json_object_foreach(floors, passes, floor) {
        printf("  %-28s %10.3f ms, %.1f times its floor on an H100\n", passes,
               brume_json_number(floor, "ms"),
               brume_json_number(floor, "ms") / brume_json_number(floor, "floor_ms"));
    }
}

void benchmark_print(const benchmark *bench, const json_t *result) {
    printf("%s: %s\n  %s, %s, %.0f frames, %.0f triangles drawn\n", bench->name, bench->about,
           brume_json_text(result, "device"), brume_json_text(result, "size"),
           brume_json_number(result, "frames"), brume_json_number(result, "triangles"));
    print_score("result", result);
    if (json_object_get(result, "baseline"))
        print_score("baseline", json_object_get(result, "baseline"));
    if (bench->goal > 0)
        printf("  %-28s %10.4g %s\n", "goal on an H100", bench->goal,
               brume_json_text(result, "unit"));
    printf("  %-28s %10.4g ms\n", "whole frame", brume_json_number(result, "frame_ms"));
    printf("  %-28s %10.4g ms on the CPU\n", "preparing it", brume_json_number(result, "cpu_ms"));
    if (brume_json_number(result, "aggregates") > 0)
        printf("  %-28s %10.4g ms on the CPU, for %.0f instances and %.1f MiB\n", "choosing levels",
               brume_json_number(result, "selection_ms"), brume_json_number(result, "instances"),
               brume_json_number(result, "level_bytes") / (1 << 20));
    const char *pass;
    json_t *milliseconds;
    json_object_foreach(json_object_get(result, "passes"), pass, milliseconds) {
        printf("    %-26s %10.3f ms\n", pass, json_number_value(milliseconds));
    }
    print_floors(json_object_get(result, "floors"));
}

static void print_cell(const json_t *result, const char *key) {
    if (json_object_get(result, key))
        printf(" %9.3g", brume_json_number(result, key));
    else
        printf(" %9s", "-");
}

void benchmark_print_table(json_t *results) {
    printf("\n%-20s %-8s %9s %9s %9s %9s %9s\n", "benchmark", "unit", "result", "baseline", "goal",
           "error", "baseline");
    const char *name;
    json_t *result;
    json_object_foreach(results, name, result) {
        const json_t *baseline = json_object_get(result, "baseline");
        const char *unit = brume_json_text(result, "unit");
        printf("%-20s %-8s", name, unit ? unit : "skipped");
        print_cell(result, "score");
        print_cell(baseline, "score");
        print_cell(result, "goal");
        print_cell(result, "error");
        print_cell(baseline, "error");
        putchar('\n');
    }
}

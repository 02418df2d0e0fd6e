#include "service/metrics.h"

#include "service/state.h"

#include <stdio.h>

#define COUNTER_ROW(enumerator, name, help) {name "_total", help},
static const struct { const char *name, *help; } counters[] = {BRUME_COUNTERS(COUNTER_ROW)};

static void print_heading(FILE *out, const char *name, const char *type, const char *help) {
    fprintf(out, "# HELP brume_%s %s\n# TYPE brume_%s %s\n", name, help, name, type);
}

static void print_metric(FILE *out, const char *name, const char *type, const char *help,
                         unsigned long long value) {
    print_heading(out, name, type, help);
    fprintf(out, "brume_%s %llu\n", name, value);
}

char *brume_metrics_print(brume_service *service) {
    const brume_metrics *metrics = &service->metrics;
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        abort();
    for (size_t i = 0; i < BRUME_COUNTER_COUNT; i++)
        print_metric(out, counters[i].name, "counter", counters[i].help, metrics->counters[i]);
    print_heading(out, "requests_total", "counter", "Requests answered, by status.");
    for (int status = 0; status < BRUME_STATUS_COUNT; status++)
        if (metrics->answers[status])
            fprintf(out, "brume_requests_total{status=\"%d\"} %llu\n", status,
                    metrics->answers[status]);
    print_metric(out, "connections", "gauge", "Open connections.", metrics->connection_count);
    print_metric(out, "jobs_running", "gauge", "Jobs under way.", metrics->running_job_count);
    uint64_t length;
    brume_error away;
    if (service->queue->measure(service->queue, &length, &away))
        print_metric(out, "queue_length", "gauge", "Jobs that wait or run, in the whole service.",
                     length);
    fclose(out);
    return text;
}

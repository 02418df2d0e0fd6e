#include "net/live/announcer.h"

#include "net/errand.h"
#include "net/link.h"

enum {
    PARCEL_BYTES = 32 << 20, /* copying more would hold up a frame */
    RENEW_SECONDS = 30,
    RETRY_SECONDS = 1,
    CONFLICT = 409
};

typedef struct parcel_item {
    brume_hash name; /* a blob's hash, or a descriptor's address */
    bool is_descriptor;
    brume_writer bytes;
} parcel_item;

/* It is the errand's while that is out, and is sent again if the service is away. */
typedef struct parcel {
    BRUME_ARRAY(parcel_item) items;
    size_t bytes;
    char *announcement; /* null until all that it names is in this parcel or an earlier one */
    uint64_t revision;
    long status;
} parcel;

struct brume_announcer {
    brume_link *link;
    char *url, *host;
    const brume_log *log;
    brume_announcement announcement;
    json_t *held;  /* a set: the blobs that the service has been given */
    json_t *pages; /* the hash of each, by that of its ids */
    brume_errand errand;
    parcel parcel;
    uint64_t revision;
    double due_seconds; /* of the next renewal or retry */
    bool is_away;
    bool has_lost_blobs; /* a cache may then say that the service has what it has not */
};

brume_announcer *brume_announcer_create(const char *service, const brume_host_desc *desc,
                                        const brume_announcement *announcement,
                                        const brume_log *log) {
    brume_announcer *announcer = brume_allocate(1, sizeof *announcer);
    announcer->link = brume_link_open(service, desc->token);
    announcer->url = brume_format("%s", desc->url);
    announcer->host = announcement->host ? brume_format("%s", announcement->host) : NULL;
    announcer->log = log;
    announcer->announcement = *announcement;
    announcer->announcement.host = announcer->host;
    announcer->held = json_object();
    announcer->pages = json_object();
    return announcer;
}

static void empty(parcel *sent) {
    for (size_t index = 0; index < sent->items.count; index++)
        free(sent->items.items[index].bytes.items);
    free(sent->items.items);
    free(sent->announcement);
    *sent = (parcel){0};
}

void brume_announcer_destroy(brume_announcer *announcer) {
    brume_errand_recall(&announcer->errand);
    if (announcer->revision && !announcer->is_away)
        brume_link_ask(announcer->link,
                       (brume_http_request){.method = "DELETE", .url = announcer->url}, &(long){0},
                       NULL, &(brume_error){0});
    empty(&announcer->parcel);
    json_decref(announcer->held);
    json_decref(announcer->pages);
    brume_link_close(announcer->link);
    free(announcer->url);
    free(announcer->host);
    free(announcer);
}

static bool deliver(void *user, const atomic_bool *cancelled, brume_error *error) {
    brume_announcer *announcer = user;
    parcel *sent = &announcer->parcel;
    sent->status = 0;
    for (const parcel_item *item = sent->items.items; item < sent->items.items + sent->items.count;
         item++) {
        const brume_bytes bytes = brume_writer_bytes(&item->bytes);
        if (item->is_descriptor ? !brume_link_offer(announcer->link, brume_form_find("aggregate"),
                                                    item->name, bytes, cancelled, error)
                                : !brume_link_upload(announcer->link, bytes,
                                                     announcer->has_lost_blobs, cancelled, error))
            return false;
    }
    if (!sent->announcement)
        return true;
    const brume_http_request request = {"PUT", announcer->url,
                                        .body = {sent->announcement, strlen(sent->announcement)},
                                        .cancelled = cancelled};
    return brume_link_ask(announcer->link, request, &sent->status, NULL, error);
}

static void add_item(brume_announcer *announcer, parcel_item item) {
    brume_array_push(&announcer->parcel.items, item);
    announcer->parcel.bytes += item.bytes.count;
    if (!item.is_descriptor)
        json_object_set_new(announcer->held, brume_hash_to_text(item.name).text, json_null());
}

/* A replica never changes, so a page with the same ids is the same. Gives a new reference. */
static json_t *pack_page(brume_announcer *announcer, brume_census_row *const *rows, size_t count,
                         json_t *pages) {
    uint32_t ids[BRUME_IDS_PER_PAGE];
    const brume_replica *replicas[BRUME_IDS_PER_PAGE];
    for (size_t index = 0; index < count; index++) {
        replicas[index] = &rows[index]->replica;
        ids[index] = replicas[index]->head.id;
    }
    const brume_hash_text identity =
        brume_hash_to_text(brume_hash_bytes((brume_bytes){ids, count * sizeof *ids}));
    json_t *name = json_incref(json_object_get(announcer->pages, identity.text));
    if (!name || !json_object_get(announcer->held, json_string_value(name))) {
        const brume_writer page = brume_page_encode(replicas, count);
        const brume_hash hash = brume_hash_bytes(brume_writer_bytes(&page));
        add_item(announcer, (parcel_item){hash, false, page});
        json_decref(name);
        name = json_string(brume_hash_to_text(hash).text);
    }
    json_object_set(pages, identity.text, name);
    return name;
}

static json_t *pack_pages(brume_announcer *announcer, brume_census_list list) {
    json_t *names = json_array(), *pages = json_object();
    for (size_t first = 0, end = 0; first < list.count; first = end) {
        const uint32_t page = list.rows[first]->replica.head.id / BRUME_IDS_PER_PAGE;
        while (end < list.count && list.rows[end]->replica.head.id / BRUME_IDS_PER_PAGE == page)
            end++;
        json_array_append_new(names, pack_page(announcer, list.rows + first, end - first, pages));
    }
    json_decref(announcer->pages);
    announcer->pages = pages;
    return names;
}

/* False if some had to be left for the next parcel. */
static bool pack_blobs(brume_announcer *announcer, brume_census *census, json_t *names) {
    parcel_item item = {.is_descriptor = true};
    while (announcer->parcel.bytes < PARCEL_BYTES &&
           brume_census_offer_aggregate(census, &item.name, &item.bytes))
        add_item(announcer, item);
    brume_writer hashes = {0};
    brume_census_list_blobs(census, &hashes);
    for (size_t index = 0;
         index < hashes.count / sizeof(brume_hash) && announcer->parcel.bytes < PARCEL_BYTES;
         index++) {
        const brume_hash hash = ((const brume_hash *)hashes.items)[index];
        const brume_hash_text text = brume_hash_to_text(hash);
        json_array_append_new(names, json_string(text.text));
        if (!json_object_get(announcer->held, text.text))
            add_item(announcer, (parcel_item){hash, false, brume_census_blob(census, hash)});
    }
    free(hashes.items);
    return announcer->parcel.bytes < PARCEL_BYTES;
}

/* The service keeps only what an announcement names. */
static void hold_only(brume_announcer *announcer, const json_t *names) {
    json_object_clear(announcer->held);
    for (size_t index = 0; index < json_array_size(names); index++)
        json_object_set_new(announcer->held, json_string_value(json_array_get(names, index)),
                            json_null());
}

static void pack(brume_announcer *announcer, brume_census *census, brume_census_list list) {
    brume_announcement announcement = announcer->announcement;
    announcement.blobs = json_array();
    if (pack_blobs(announcer, census, announcement.blobs)) {
        announcement.revision = (uint32_t)list.revision;
        announcement.pages = pack_pages(announcer, list);
        json_array_extend(announcement.blobs, announcement.pages);
        hold_only(announcer, announcement.blobs);
        announcer->parcel.announcement = brume_announcement_print(&announcement);
        announcer->parcel.revision = list.revision;
    }
    json_decref(announcement.pages);
    json_decref(announcement.blobs);
}

static bool take_outcome(brume_announcer *announcer, double clock_seconds, brume_error *error) {
    const brume_error *outcome = &announcer->errand.error;
    if (outcome->code == BRUME_ERROR_NETWORK && !announcer->is_away)
        brume_log_print(announcer->log, BRUME_LOG_WARNING, "%s: %s; trying again", announcer->url,
                        outcome->message);
    announcer->is_away = outcome->code == BRUME_ERROR_NETWORK;
    announcer->due_seconds = clock_seconds + (announcer->is_away ? RETRY_SECONDS : 0);
    if (announcer->is_away)
        return true;
    const bool has_lost_blobs = announcer->parcel.status == CONFLICT;
    if (announcer->parcel.announcement)
        announcer->has_lost_blobs = has_lost_blobs;
    if (outcome->code != BRUME_OK) {
        json_object_clear(announcer->held);
    } else if (announcer->parcel.announcement) {
        announcer->revision = announcer->parcel.revision;
        announcer->due_seconds += RENEW_SECONDS;
    }
    empty(&announcer->parcel);
    return outcome->code == BRUME_OK || has_lost_blobs ||
           brume_fail(error, outcome->code, "%s: %s", announcer->url, outcome->message);
}

bool brume_announcer_update(brume_announcer *announcer, brume_census *census,
                            brume_census_list list, double clock_seconds, brume_error *error) {
    if (brume_errand_comes_back(&announcer->errand) &&
        !take_outcome(announcer, clock_seconds, error))
        return false;
    const bool has_news = !announcer->is_away && announcer->revision != list.revision;
    if (announcer->errand.is_out || (!has_news && clock_seconds < announcer->due_seconds))
        return true;
    if (!announcer->is_away)
        pack(announcer, census, list);
    brume_errand_start(&announcer->errand, deliver, announcer);
    return true;
}

uint64_t brume_announcer_revision(const brume_announcer *announcer) {
    return announcer->revision;
}

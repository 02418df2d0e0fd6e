/* Items in linked lists, each in that of one owner. Adding and removing take constant time. */
#pragma once

#include "base/memory.h"
#include "base/shared_types.h"

typedef struct brume_list_link {
    uint32_t owner; /* BRUME_NONE once the item is removed */
    uint32_t next, previous;
} brume_list_link;

typedef struct brume_list_head {
    uint32_t first, count;
} brume_list_head;

typedef struct brume_lists {
    brume_list_head *heads; /* for each owner */
    brume_list_link *links; /* for each item */
} brume_lists;

/* The body leaves the list as it is. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `item` is declared here. */
#define BRUME_FOR_EACH_ITEM(item, lists, owner)                                                    \
    for (uint32_t item = (lists)->heads[owner].first; item != BRUME_NONE;                          \
         item = (lists)->links[item].next)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline brume_lists brume_lists_create(size_t owner_count, size_t item_count) {
    const brume_lists lists = {brume_allocate(owner_count, sizeof *lists.heads),
                               brume_allocate(item_count, sizeof *lists.links)};
    for (size_t owner = 0; owner < owner_count; owner++)
        lists.heads[owner].first = BRUME_NONE;
    return lists;
}

static inline void brume_lists_free(brume_lists *lists) {
    free(lists->heads);
    free(lists->links);
}

static inline void brume_lists_add(brume_lists *lists, uint32_t owner, uint32_t item) {
    brume_list_head *head = &lists->heads[owner];
    lists->links[item] = (brume_list_link){owner, head->first, BRUME_NONE};
    if (head->first != BRUME_NONE)
        lists->links[head->first].previous = item;
    head->first = item;
    head->count++;
}

static inline void brume_lists_remove(brume_lists *lists, uint32_t item) {
    const brume_list_link link = lists->links[item];
    if (link.previous == BRUME_NONE)
        lists->heads[link.owner].first = link.next;
    else
        lists->links[link.previous].next = link.next;
    if (link.next != BRUME_NONE)
        lists->links[link.next].previous = link.previous;
    lists->heads[link.owner].count--;
    lists->links[item].owner = BRUME_NONE;
}

static inline void brume_lists_move_all(brume_lists *lists, uint32_t from, uint32_t to) {
    while (lists->heads[from].count > 0) {
        const uint32_t item = lists->heads[from].first;
        brume_lists_remove(lists, item);
        brume_lists_add(lists, to, item);
    }
}

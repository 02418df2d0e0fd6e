/* The threads that find their segments together: a subgroup of 8x4 where subgroups have that size,
 * which then never waits for another, and otherwise the whole group of 8x8. */

shared uvec3 joined_words;

bool teams_are_subgroups() {
    return gl_SubgroupSize == 32u && gl_NumSubgroups == 2u;
}

uint team() {
    return teams_are_subgroups() ? gl_SubgroupID : 0u;
}

bool leads_team() {
    return teams_are_subgroups() ? subgroupElect() : gl_LocalInvocationIndex == 0u;
}

void sync_team() {
    if (teams_are_subgroups())
        subgroupBarrier();
    else
        barrier();
}

uint subgroup_lanes() {
    return subgroupBallotBitCount(subgroupBallot(true));
}

/* From each subgroup's words: the OR of x, the least y and the greatest z. */
uvec3 join_subgroups(uvec3 words) {
    if (teams_are_subgroups())
        return words;
    barrier();
    if (leads_team())
        joined_words = words;
    barrier();
    if (subgroupElect()) {
        atomicOr(joined_words.x, words.x);
        atomicMin(joined_words.y, words.y);
        atomicMax(joined_words.z, words.z);
    }
    barrier();
    return joined_words;
}

uint team_or(uint bits) {
    return join_subgroups(uvec3(subgroupOr(bits), 0, 0)).x;
}

/* Holds every thread's span that is not empty. None is negative. */
vec2 team_span(vec2 span) {
    uvec2 bits = floatBitsToUint(span.x < span.y ? abs(span) : vec2(FAR_AWAY, 0));
    return uintBitsToFloat(join_subgroups(uvec3(0, subgroupMin(bits.x), subgroupMax(bits.y))).yz);
}

/* A sum over the whole group, whatever the size of its subgroups. Every thread must call it. */
shared vec2 subgroup_sums[GROUP_SIZE];

vec2 group_sum(vec2 value) {
    value = subgroupAdd(value);
    barrier();
    if (subgroupElect())
        subgroup_sums[gl_SubgroupID] = value;
    barrier();
    vec2 total = vec2(0);
    for (uint i = 0u; i < gl_NumSubgroups; i++)
        total += subgroup_sums[i];
    return total;
}

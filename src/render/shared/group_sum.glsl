/* A sum over the whole group, whatever the size of its subgroups. Every thread must call it. */
shared vec4 subgroup_sums[GROUP_SIZE];

vec4 group_sum(vec4 value) {
    value = subgroupAdd(value);
    barrier();
    if (subgroupElect())
        subgroup_sums[gl_SubgroupID] = value;
    barrier();
    vec4 total = vec4(0);
    for (uint i = 0u; i < gl_NumSubgroups; i++)
        total += subgroup_sums[i];
    return total;
}

vec2 group_sum(vec2 value) {
    return group_sum(vec4(value, 0, 0)).xy;
}

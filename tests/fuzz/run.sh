#!/bin/bash
# tests/fuzz/run.sh SECONDS [TARGET...]
# Builds the named fuzzers, or all of them, and runs each for that long. It stops at the first finding.
set -euo pipefail
cd "$(dirname "$0")/../.."

seconds=${1:?usage: tests/fuzz/run.sh SECONDS [TARGET...]}
shift
targets=(bvol forms gltf live scene service viewer)
(($# == 0)) || targets=("$@")

tools/install_packages clang libclang-rt-dev
CC=clang CXX=clang++ cmake -S . -B build-fuzz -G Ninja --log-level=WARNING -DBRUME_FUZZ=ON
cmake --build build-fuzz --target "${targets[@]/#/fuzz_}"

cd build-fuzz
for target in "${targets[@]}"; do
    mkdir -p "corpus/$target" found
    UBSAN_OPTIONS=print_stacktrace=1 "./fuzz_$target" -max_total_time="$seconds" -timeout=20 \
        -print_final_stats=1 -artifact_prefix="found/$target-" "corpus/$target"
done

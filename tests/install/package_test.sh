#!/bin/bash
# package_test.sh BUILD_FOLDER
# Makes both packages, and renders with the tarball's own libraries.
set -euxo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cpack --config "$1/CPackConfig.cmake" -B "$scratch"
cd "$scratch"

dpkg-deb --extract brume_*.deb deb
deb/usr/bin/brume --version
test ! -e deb/usr/lib/brume
dpkg-deb --field brume_*.deb Depends | grep libopenvdb | grep libvulkan1

(($(stat --format=%s brume-*.tar.zst) < 45000000))
mkdir tree
tar --extract --file brume-*.tar.zst --directory tree --strip-components 1
runtimes='/(ld-linux.*|lib(c|m|mvec|dl|rt|pthread|gcc_s|stdc\+\+))\.so'
if find tree | grep -E "$runtimes"; then
    exit 1
fi
if ldd tree/bin/* tree/lib*/libbrume.so | grep '=>' | grep -vF "=> $(realpath tree)/" |
    grep -vE "$runtimes"; then
    exit 1
fi

printf '#?RADIANCE\n\n-Y 1 +X 2\n\200\200\200\201\200\200\200\201' >sky.hdr
env -u BRUME_VALIDATE BRUME_CACHE="$scratch/store" LD_DEBUG=libs LD_DEBUG_OUTPUT=loaded \
    tree/bin/brume render sky.hdr --size 16x16 --samples 1 -o sky.png
test -s sky.png
grep 'calling init: .*/tree/.*/libvulkan.so.1' loaded.*

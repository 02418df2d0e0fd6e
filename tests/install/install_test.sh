#!/bin/bash
# install_test.sh BUILD_FOLDER
# Installs Brume, moves the tree, and builds and runs a host against it in each supported way.
set -euxo pipefail

host=$(dirname "$(realpath "$0")")/host
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cmake --install "$1" --prefix "$scratch/first" >/dev/null
cd "$scratch"
mv first tree
libraries=$(dirname "$(find "$scratch/tree" -name libbrume.a)")

list_symbols() {
    nm --defined-only --extern-only --format=just-symbols "$@" | sort
}
list_declared() {
    cat "$@" | tr '\n' ' ' | grep -oP '(?<!define )BRUME_API [^(;]*\b\Kbrume_\w+(?=\()' | sort
}
list_declared tree/include/brume/net.h >declared_net
list_declared tree/include/brume/*.h | grep -vxFf declared_net >declared
diff declared_net <(list_symbols --dynamic "$libraries/libbrume-net.so")
diff declared <(list_symbols --dynamic "$libraries/libbrume.so")
diff declared <(list_symbols "$libraries/libbrume.a")
if ldd "$libraries/libbrume.so" | grep -E 'openvdb|assimp|draco|embree|curl'; then
    exit 1
fi

export PKG_CONFIG_PATH=$libraries/pkgconfig
read -ra shared_flags < <(pkg-config --cflags --libs brume)
read -ra static_flags < <(pkg-config --cflags --libs --static brume)
cc -std=c11 -pedantic-errors "$host/host.c" "${shared_flags[@]}" -Wl,-rpath,"$libraries" -o shared_host
cc "$host/host.c" "${static_flags[@]/#-lbrume/-l:libbrume.a}" -o static_host
c++ -fsyntax-only -Itree/include -x c++ - <<<$'#include <brume/brume.h>\n#include <brume/net.h>\n#include <brume/vulkan.h>'
read -ra net_flags < <(pkg-config --cflags --libs brume-net)
cc "$host/../../../examples/guest.c" "${net_flags[@]}" -Wl,-rpath,"$libraries" -o guest
cmake -S "$host" -B cmake -DCMAKE_PREFIX_PATH="$scratch/tree" >/dev/null
cmake --build cmake >/dev/null

printf '#?RADIANCE\n\n-Y 1 +X 2\n\200\200\200\201\200\200\200\201' >sky.hdr
export BRUME_CACHE=$scratch/store
for folder in . cmake; do
    $folder/shared_host sky.hdr
    PATH=$scratch/tree/bin $folder/static_host sky.hdr
done
tree/bin/brume info sky.hdr
test -s tree/share/man/man1/brume.1
test -s tree/share/bash-completion/completions/brume

printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' >kite.obj
exec 3< <(exec tree/bin/brume serve --world kite.obj --port 0)
server=$!
trap 'kill "$server"; rm -rf "$scratch"' EXIT
read -ru 3
read -ru 3 world
./guest "$world" | grep kite.obj

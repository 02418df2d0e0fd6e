#!/bin/bash
# check_release.sh FOLDER [CHECK...]
# Tries the committed Brume as its users meet it, in clean Debian 12 roots under FOLDER. Needs root.
set -euo pipefail

checks=(build demo tests deb tarball fetch_content)
if (($# == 0 || EUID != 0)); then
    echo "Usage, as root: $0 FOLDER [CHECK...]. The checks are: ${checks[*]}" >&2
    exit 2
fi
checkout=$(dirname "$(dirname "$(realpath "$0")")")
folder=$(realpath --canonicalize-missing "$1")
(($# == 1)) || checks=("${@:2}")
model=/brume/bench/crate.obj

# inside ROOT COMMAND...
# Its mounts and processes end with it, and none of our variables reach it.
inside() {
    unshare --mount-proc --pid --kill-child --root="$folder/$1" \
        env --ignore-environment PATH=/usr/sbin:/usr/bin HOME=/root DEBIAN_FRONTEND=noninteractive \
        "${@:2}"
}

make_base() {
    "$checkout/tools/install_packages" debootstrap
    local mirror
    # shellcheck disable=SC2016 # apt expands it
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    rm -rf "$folder/base.part"
    debootstrap --variant=minbase bookworm "$folder/base.part" ${mirror:+"$mirror"}
    cp /etc/hosts "$folder/base.part/etc"
    echo force-unsafe-io >"$folder/base.part/etc/dpkg/dpkg.cfg.d/disposable"
    echo 'Dpkg::Use-Pty "false";' >"$folder/base.part/etc/apt/apt.conf.d/no-terminal"
    mv "$folder/base.part" "$folder/base"
}

make_root() {
    [[ -d $folder/base ]] || make_base
    rm -rf "${folder:?}/$1"
    cp --archive "$folder/base" "$folder/$1"
    inside "$1" apt-get update -qq
}

# render ROOT PROGRAM
render() {
    install -D "$checkout/bench/crate.obj" "$folder/$1$model"
    inside "$1" "$2" render $model --size 64x64 --samples 1 --gi sky -o /tmp/crate.png
    test -s "$folder/$1/tmp/crate.png"
}

# pack GENERATOR ROOT
pack() {
    inside builder cpack --config /brume/build/CPackConfig.cmake -G "$1" -B "/packages/$1"
    make_root "$2"
    cp "$folder/builder/packages/$1"/brume[-_]*.* "$folder/$2/tmp"
}

# The other checks use the root that this one leaves. A second run builds only what has changed.
check_build() {
    [[ -d $folder/builder ]] || make_root builder
    git init --quiet "$folder/builder/brume"
    git -C "$folder/builder/brume" fetch --quiet "$checkout" HEAD
    git -C "$folder/builder/brume" checkout --quiet -B candidate FETCH_HEAD
    inside builder /brume/setup
}

check_demo() {
    rm -f "$folder/builder/brume/build/demo.png"
    inside builder /brume/setup demo --size 64x36 --samples 1
    test -s "$folder/builder/brume/build/demo.png"
}

# CI runs them all. This shows that they build, and that a few of each kind find what they need.
check_tests() {
    inside builder /brume/setup test -R '^(api_files|cli_usage|graph|install|layout)$'
}

check_deb() {
    pack DEB deb
    inside deb sh -c 'apt-get install -y -qq --no-install-recommends /tmp/*.deb mesa-vulkan-drivers'
    render deb brume
}

check_tarball() {
    pack TZST tarball
    inside tarball apt-get install -y -qq --no-install-recommends mesa-vulkan-drivers
    tar --extract --file "$folder"/tarball/tmp/*.tar.zst --directory "$folder/tarball/opt" \
        --strip-components 1
    render tarball /opt/bin/brume
}

check_fetch_content() {
    mkdir -p "$folder/builder/host"
    cp --update "$folder"/builder/brume/tests/install/fetching/* "$folder/builder/host"
    rm -f "$folder/builder/host/crate.png"
    inside builder /brume/tools/install_packages git
    inside builder cmake -S /host -B /host/build -G Ninja \
        -DREPOSITORY=file:///brume -DTAG=origin/candidate
    inside builder cmake --build /host/build --parallel "$(nproc)" --target host
    inside builder /host/build/host $model /host/crate.png
    test -s "$folder/builder/host/crate.png"
}

mkdir -p "$folder"
for check in "${checks[@]}"; do
    echo "== $check"
    "check_$check"
done
echo "== passed: ${checks[*]}"

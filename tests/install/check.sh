#!/usr/bin/env bash
# check.sh BUILD LIBDIR: installs that build, moves the tree, and uses it in every way on offer.
set -euxo pipefail
consumer=$(dirname "$0")/consumer
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cmake --install "$1" --prefix "$work/first" >/dev/null
mv "$work/first" "$work/moved"
"$work/moved/bin/lanepack" --version
test -f "$work/moved/include/lanepack/subgroup.h"

cmake -S "$consumer" -B "$work/build" -DCMAKE_PREFIX_PATH="$work/moved"
cmake --build "$work/build"
[[ $("$work/build/consumer") == 31159 ]]

read -ra flags < <(PKG_CONFIG_PATH=$work/moved/$2/pkgconfig pkg-config --cflags --libs lanepack)
read -ra options <<<"${CXXFLAGS-}"
"$CXX" "${options[@]}" -std=c++17 "$consumer/main.cpp" "${flags[@]}" \
  -Wl,-rpath,"$work/moved/$2" -o "$work/plain"
[[ $("$work/plain") == 31159 ]]

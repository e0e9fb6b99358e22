#!/usr/bin/env bash
# moved.sh BUILD LIBDIR: installs that build, moves the tree, and uses it in every way on offer.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

# Naming the one component spares the manifest of a real install, which may belong to root.
cmake --install "$1" --component Unspecified --prefix "$work/first" >/dev/null
mv "$work/first" "$work/moved"
test -f "$work/moved/include/lanepack/subgroup.h"
if grep -qix 'LANEPACK_CLI:BOOL=ON' "$1/CMakeCache.txt"; then
  [[ $("$work/moved/bin/lanepack" flags --backend emulated) == "-I$work/moved/include "* ]]
fi

cmake -S "$here/consumer" -B "$work/build" -DCMAKE_PREFIX_PATH="$work/moved"
cmake --build "$work/build" --parallel "$(nproc)"
[[ $("$work/build/consumer") == 31159 ]]

read -ra flags < <(PKG_CONFIG_PATH=$work/moved/$2/pkgconfig pkg-config --cflags --libs lanepack)
read -ra options <<<"${CXXFLAGS-}"
"$CXX" "${options[@]}" -std=c++17 "$here/consumer/main.cpp" "${flags[@]}" \
  -Wl,-rpath,"$work/moved/$2" -o "$work/plain"
[[ $("$work/plain") == 31159 ]]

# PoCL before 7 builds this kernel only if the library finds the transform.
if [[ -e $work/moved/$2/lanepack/lanepack-transform ]]; then
  "$work/build/ranks_test" "$here/consumer/ranks.cl"
  ctest --test-dir "$work/build" --output-on-failure --no-tests=error -R width64
  "$CXX" "${options[@]}" -std=c++17 "$here/consumer/ranks_test.cpp" "${flags[@]}" \
    -Wl,-rpath,"$work/moved/$2" -o "$work/plain_ranks"
  "$work/plain_ranks" "$here/consumer/ranks.cl"
fi

library=$work/moved/$2/liblanepack.so
[[ -e $library ]] || exit 0
# Each exported symbol belongs to a function or a class that a public header declares.
nm -DC --defined-only "$library" | grep 'typeinfo for lanepack::error$'
nm -D --defined-only --format=just-symbols "$library" | c++filt --no-params |
  sed -E 's/^(typeinfo|typeinfo name|vtable) for //; s/^lanepack::(\w+).*/\1/' | sort -u >"$work/names"
grep -rhow --include='*.hpp' '\w*' "$work/moved/include" | grep -vx detail | sort -u >"$work/public"
[[ -z $(comm -23 "$work/names" "$work/public") ]]

#!/usr/bin/env bash
# fetched.sh: builds an outside project that takes lanepack by FetchContent, runs its tests at each
# width, and then tries the library that it installs.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

# check COMPILER SHARED CMAKE_OPTION...
check() {
  export CXX=$1
  local build=$work/$1-$2
  cmake -S "$here/consumer" -B "$build" -DLANEPACK_URL="file://$work/repository" \
    -DBUILD_SHARED_LIBS="$2" -DCMAKE_INSTALL_LIBDIR=lib "${unity[@]}" "${@:3}"
  cmake --build "$build" --parallel "$(nproc)"
  [[ $("$build/consumer") == 31159 ]]
  # Without LLVM there is no transform, and the emulation has to be named.
  [[ -n $(find "$build" -name lanepack-transform) ]] || local -x LANEPACK_BACKEND=emulated
  ctest --test-dir "$build" --verbose | tee "$work/log"
  [[ $(grep -o 'right at width .*' "$work/log" | tr -dc '0-9\n' | xargs) == "8 16 32 64" ]]
  "$here/moved.sh" "$build" lib
}

snapshot
compilers=(g++)
if command -v clang++ || [[ ${LANEPACK_REQUIRE_TOOLS-} == 1 ]]; then compilers+=(clang++); fi
if [[ ${LANEPACK_TEST_SCOPE-} == full ]]; then
  for compiler in "${compilers[@]}"; do
    for shared in ON OFF; do check "$compiler" $shared -DLANEPACK_CLI=ON; done
  done
else
  check "${compilers[-1]}" ON
fi

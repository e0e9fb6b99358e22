#!/usr/bin/env bash
# python.sh PYTHON BUILD: installs the Python package into a new environment, and tests it there.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

"$1" -m venv "$work/venv"
pip=("$work/venv/bin/pip" -q)
pytest=("$work/venv/bin/python" -B -m pytest -q -rs -p no:cacheprovider)
tests=$here/../host/python
cd "$work"

if ! "${pip[@]}" download --no-deps --retries 1 nanobind; then
  echo "pip cannot reach its index, which has the package's build tools"
  [[ ${LANEPACK_REQUIRE_TOOLS-} == 1 ]] || exit 77
  exit 1
fi

snapshot
export SKBUILD_CMAKE_BUILD_TYPE=Plain # It sets no flags, so nothing is optimised.
if [[ ${LANEPACK_TEST_SCOPE-} == full ]]; then
  export CMAKE_ARGS=${unity[*]}
else
  export CMAKE_CXX_COMPILER_LAUNCHER="$1;-IS;$here/reuse_objects.py;$2"
fi
"${pip[@]}" wheel --no-deps "git+file://$work/repository"
wheel=$(echo lanepack-*.whl)
extra="test"
[[ ${LANEPACK_TEST_SCOPE-} != full ]] || extra=test-large
"${pip[@]}" install --no-compile "${wheel}[$extra]"
if [[ ${LANEPACK_TEST_SCOPE-} != full ]]; then
  # The algorithms' own tests have the same kernels optimised. PoCL reads this once in a process.
  POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable "${pytest[@]}" -m 'not optimised' "$tests"
  "${pytest[@]}" -m optimised "$tests"
  exit 0
fi

"${pytest[@]}" "$tests"
for origin in "$here/../.." "git+file://$work/repository"; do
  "${pip[@]}" install --force-reinstall --no-deps "$origin"
  "${pytest[@]}" "$tests/test_package.py"
done

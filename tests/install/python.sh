#!/usr/bin/env bash
# python.sh PYTHON BUILD: installs the Python package into a new environment, and tests it there.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

python=$work/venv/bin/python
pip=("$python" -m pip -q)
pytest=("$python" -B -m pytest -q -rs -p no:cacheprovider)
tests=$here/../host/python
cd "$work"

# The new environment sees PYTHON's packages, and takes others only from PIP_FIND_LINKS.
borrow_packages() {
  "$1" -m venv --clear --without-pip "$work/venv"
  "$1" -c 'import sys; print(*filter(None, sys.path), sep="\n")' \
    >"$("$python" -c 'import site; print(site.getsitepackages()[0])')/borrowed.pth"
  export PIP_NO_INDEX=1
  local tools
  mapfile -t tools < <(grep '^requires =' "$here/../../pyproject.toml" | grep -oP '"\K\w[^"]*')
  if ! "${pip[@]}" install "${tools[@]}" hypothesis ml_dtypes pyarrow pytest; then
    echo "pip cannot reach its index, and $1 lacks tools that build or test the package"
    [[ ${LANEPACK_REQUIRE_TOOLS-} == 1 ]] || exit 77
    exit 1
  fi
  CMAKE_PREFIX_PATH=$("$python" -m nanobind --cmake_dir)${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}
  export CMAKE_PREFIX_PATH
  "${pip[@]}" install pyopencl || echo "The tests that need PyOpenCL will be skipped"
}

building=()
extra="[test]"
[[ ${LANEPACK_TEST_SCOPE-} != full ]] || extra="[test-large]"
if ! { "$1" -m venv "$work/venv" && "${pip[@]}" download --no-deps --retries 1 pytest; }; then
  borrow_packages "$1"
  building=(--no-build-isolation)
  extra=
fi

snapshot
export SKBUILD_CMAKE_BUILD_TYPE=Plain # It sets no flags, so nothing is optimised.
if [[ ${LANEPACK_TEST_SCOPE-} == full ]]; then
  export CMAKE_ARGS=${unity[*]}
else
  export CMAKE_CXX_COMPILER_LAUNCHER="$1;-IS;$here/reuse_objects.py;$2"
fi
"${pip[@]}" wheel --no-deps "${building[@]}" "git+file://$work/repository"
wheel=$(echo lanepack-*.whl)
"${pip[@]}" install --no-compile "$wheel$extra"
if [[ ${LANEPACK_TEST_SCOPE-} != full ]]; then
  # The algorithms' own tests have the same kernels optimised. PoCL reads this once in a process.
  POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable "${pytest[@]}" -m 'not optimised' "$tests"
  "${pytest[@]}" -m optimised "$tests"
  exit 0
fi

"${pytest[@]}" "$tests"
for origin in "$here/../.." "git+file://$work/repository"; do
  "${pip[@]}" install --force-reinstall --no-deps "${building[@]}" "$origin"
  "${pytest[@]}" "$tests/test_package.py"
done

#!/usr/bin/env bash
# old_library.sh COMPILER COMMAND: the command starts with an OpenCL library that has only the
# functions of OpenCL 1.2, as Apple's has.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Each function answers that there is no platform.
mapfile -t names < <(
  "$1" -x c -E -P -DCL_TARGET_OPENCL_VERSION=120 - <<<'#include <CL/cl.h>' |
    grep -oE '\bcl[A-Z]\w+' | sort -u
)
{
  echo '#include <stdlib.h>' # glibc's loader aborts on a library that uses no versioned symbol.
  printf 'int %s(void) { return atoi("-1001"); }\n' "${names[@]}"
} >"$work/library.c"
"$1" -x c -shared -fPIC "$work/library.c" -o "$work/libOpenCL.so.1"

answer=$(LD_PRELOAD='' LD_BIND_NOW=1 LD_LIBRARY_PATH=$work "$2" devices 2>&1) || true
echo "$answer"
[[ $answer == *"no OpenCL device found"* ]]

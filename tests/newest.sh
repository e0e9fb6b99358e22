#!/usr/bin/env bash
# newest.sh [SUITE]: runs the built tests on Mesa's rusticl, and the simulator and `tune --offline` on
# Intel's newest driver, all from a Debian root (sid by default). Needs root, debootstrap and 2 GB.
# shellcheck source=dev
source "$(dirname "$0")/../dev"

suite=${1-sid}
root=$roots/$suite

# The mounts below end with this namespace.
[[ -n ${LANEPACK_OWN_MOUNTS-} ]] || LANEPACK_OWN_MOUNTS=1 exec unshare --mount "tests/${0##*/}" "$@"

mkdir -p "$root"
[[ -x $root/usr/bin/apt-get ]] || debootstrap --variant=minbase "$suite" "$root"
for folder in /proc /dev "$PWD"; do
  mkdir -p "$root$folder"
  mount --rbind "$folder" "$root$folder"
done

inside() {
  chroot "$root" env -C "$PWD" LANEPACK_CACHE=0 LANEPACK_COMMAND="$PWD/build/bin/lanepack" \
    OCL_ICD_VENDORS=/etc/OpenCL/vendors/rusticl.icd RUSTICL_ENABLE=llvmpipe \
    RUSTICL_DEVICE_TYPE=gpu DEBIAN_FRONTEND=noninteractive "$@"
}

inside apt-get install -y -qq --no-install-recommends mesa-opencl-icd ocl-icd-libopencl1 \
  python3-numpy python3-pytest
# The build links this system's versions of some libraries, which the root has no package for.
ldd build/bin/lanepack build/lib/lanepack/*.so | awk '$2 == "=>" { print $1, $3 }' | sort -u |
  while read -r name file; do
    [[ $(inside /sbin/ldconfig -p) == *"$name "* ]] || cp -L "$file" "$root/usr/local/lib/$name"
  done
inside /sbin/ldconfig

inside build/bin/lanepack check
echo "skipped accumulators of 256 bytes, which llvmpipe compiles for over ten minutes"
echo "skipped calls from many threads: rusticl 26.2 crashes if queues run one program at once"
for name in copy_if select fold segmented monotonic gather histogram computed sort top_k cases host generated; do
  inside "build/bin/${name}_test" --gtest_brief=1 \
    --gtest_filter='-*accumulators_of_256_bytes*:*come_from_many_threads'
done

if inside apt-get install -y -qq --no-install-recommends intel-ocloc intel-opencl-icd \
  intel-opencl-icd-legacy libigc2-tools; then
  inside PYTHONPATH=tests/shim/layer:tests/shim/layer/intel LANEPACK_REQUIRE_TOOLS=1 \
    python3 -B -m pytest -q -rs -p no:cacheprovider \
    tests/shim/layer/intel tests/shim/simulator/report tests/host/cli/test_tune_offline.py
else
  echo "skipped the simulator and tune --offline: $suite lacks Intel's newest driver"
fi

#!/usr/bin/env bash
# as_gpu.sh FAMILY COMMAND...: runs the command on Intel's GPU driver, posing as a GPU such as skl or
# tgllp. Queries, builds, buffers and enqueues are real. No kernel executes.
set -euo pipefail

icd=/etc/OpenCL/vendors/intel.icd
if [[ ! -f $icd ]]; then
  echo "Intel's GPU driver (intel-opencl-icd) is not installed"
  [[ ${LANEPACK_REQUIRE_TOOLS-} == 1 ]] || exit 77
  exit 1
fi

unset LANEPACK_DEVICE LANEPACK_BACKEND LANEPACK_WIDTH
# Receiver 1 writes the commands to a file. The others connect to a simulator over the network.
export NEOReadDebugKeys=1 SetCommandStreamReceiver=1 AUBDumpCaptureFileName=/dev/null
export ProductFamilyOverride=$1 OCL_ICD_VENDORS=$icd
exec "${@:2}"

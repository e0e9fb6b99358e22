#!/usr/bin/env bash
# Builds the host tests with a sanitizer in build/KIND, and runs them. Any report is a failure.
set -euo pipefail
cd "$(dirname "$0")/.."

case ${1-} in
  address)
    flags="-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
    targets=(host_test exit_test failed_calls_test stress_test tuning_offline_test lanepack_cli)
    others='cli_once cli_offline'
    # The sanitizer holds on to freed memory, so memory is not flat, and cannot start under a cap.
    able='not stays_flat and not memory_cap'
    export GTEST_FILTER='-*flat_memory*' PYTEST_ADDOPTS="-k '$able and not test_tune and not has_a_plot'"
    if [[ ${LANEPACK_TEST_SCOPE-} == full ]]; then
      targets+=(compute_test tuning_test)
      others+=' cli'
      PYTEST_ADDOPTS="-k '$able'"
    fi
    ;;
  thread)
    flags=-fsanitize=thread
    targets=(host_test stress_test tuning_offline_test)
    export GTEST_FILTER='*threads*:*queue*:*writers*:stress.*'
    ;;
  *)
    echo "usage: tests/sanitize.sh {address|thread} [CTEST_OPTION...]" >&2
    exit 2
    ;;
esac

# The command's tests expect a status of 1 from a refusal, so a report must end it otherwise.
export ASAN_OPTIONS=abort_on_error=1 UBSAN_OPTIONS=abort_on_error=1:print_stacktrace=1
# LLVM 14's leak checker now and then crashes on the thread-local storage of a loaded driver.
ASAN_OPTIONS+=:intercept_tls_get_addr=0
export LSAN_OPTIONS=suppressions=$PWD/tests/support/driver_leaks.txt:print_suppressions=0

cmake -S . -B "build/$1" --log-level=WARNING -DLANEPACK_TESTS=ON -DCMAKE_BUILD_TYPE=None \
  -DCMAKE_CXX_FLAGS="-g1 $flags" -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
cmake --build "build/$1" --parallel "$(nproc)" --target "${targets[@]}"
tests="${targets[*]}${others+ $others}"
ctest --test-dir "build/$1" --parallel "$(nproc)" --output-on-failure --no-tests=error \
  -R "^(${tests// /|})$" "${@:2}"

#!/usr/bin/env bash
# wine.sh PROGRAM...: Wine ends a program that calls a function that it lacks with a status of 0.
set -o pipefail
wine "$@" 2>&1 | awk '{ print } /^wine: (Call from|Unhandled)/ { aborted = 1 } END { exit aborted }'

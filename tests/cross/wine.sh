#!/usr/bin/env bash
# wine.sh PROGRAM...: runs a test under Wine.
set -o pipefail

# A heap at a random address now and then covers a page that Wine needs, and the process fails to
# start. Some containers forbid turning that off.
wine=(setarch --addr-no-randomize wine)
setarch --addr-no-randomize true 2>/dev/null || wine=(wine)

# Wine's services keep the output of the program that starts them open until every program ends.
"${wine[@]}" cmd /c exit </dev/null &>/dev/null

# Wine ends a program that calls a function that it lacks with a status of 0.
"${wine[@]}" "$@" 2>&1 |
  awk '{ print } /^wine: (Call from|Unhandled)/ { aborted = 1 } END { exit aborted }'

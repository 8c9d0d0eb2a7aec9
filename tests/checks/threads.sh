#!/usr/bin/env bash
# The tests of threaded code, under TSan.
# shellcheck source=tests/checks/common.sh
source "$(dirname "$0")/common.sh"

export TSAN_OPTIONS=halt_on_error=1
test_preset threads -L 'base|physics|threads'

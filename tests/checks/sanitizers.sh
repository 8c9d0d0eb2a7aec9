#!/usr/bin/env bash
# The tests and a short seeded run of each fuzzer, under ASan and UBSan.
# shellcheck source=tests/checks/common.sh
source "$(dirname "$0")/common.sh"

test_preset sanitizers

#!/bin/bash
# build.sh NAME [VARIABLE=VALUE...]: builds the planted or deep defect NAME.patch and prints the path of the
# executable. The variables go to make.
set -euo pipefail
cd "$(dirname "$0")/../.."
exec make -s --no-print-directory planted-target NAME="${1:?name a planted defect}" "${@:2}"

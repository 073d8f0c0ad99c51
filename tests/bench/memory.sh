#!/bin/bash
# memory.sh EXECUTABLE [OPTION...]: fuzzes with one job for MEMORY_SECONDS (1200), and prints the worker's
# resident memory ten times on the way, and then its peak.
# shellcheck source=tests/mutants/lib.sh
. tests/mutants/lib.sh
interval=$((${MEMORY_SECONDS:-1200} / 10))

"$1" run --time $((10 * interval + 1)) --jobs 1 --seed 1 --out "$work/out" "${@:2}" >"$work/log" 2>&1 &
run=$!
trap 'kill $run 2>/dev/null || true; rm -rf "$work"' EXIT
for sample in $(seq 10); do
    sleep $interval
    kilobytes=$(ps -o rss= --ppid $run | sort -n | tail -n 1) || break
    printf '%5d s %5d MiB\n' $((sample * interval)) $((kilobytes / 1024))
done
wait $run || [ $? = 1 ] || { cat "$work/log" >&2 && exit 2; }
echo "peak $(jq .peak_mib "$report") MiB"

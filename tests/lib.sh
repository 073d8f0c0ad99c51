# shellcheck shell=bash
# Sourced by every tests/*_test.sh, which runs from the top of the tree.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
    echo "$0: $*" >&2
    exit 1
}

# expect STATUS COMMAND...: leaves all that the command printed in $work/output.
expect() {
    local wanted=$1 status=0
    shift
    "$@" >"$work/output" 2>&1 || status=$?
    [ "$status" = "$wanted" ] || fail "'$*' gave $status, not $wanted: $(tail -n 40 "$work/output")"
}

# printed PATTERN: the last `expect` printed a line that matches.
printed() {
    grep -Eq -- "$1" "$work/output" || fail "no line matches '$1' in: $(tail -n 40 "$work/output")"
}

# reported OUT FILTER: jq finds the filter true of that run's report.
reported() {
    jq -e "$2" "$1/report.json" >/dev/null || fail "not '$2': $(jq -c '{findings: .findings | map([.signature, .steps, .reproducer != null])} + del(.callables, .findings)' "$1/report.json")"
}

# agrees TARGET SUBJECT COMPILER-COMMAND...: the subject's known finding fails if and only if that
# program does, which has no part of listfuzz.
agrees() {
    local status=0
    expect 0 "${@:3}" -o "$work/standalone"
    "$work/standalone" || status=$?
    expect $status "$1" replay "corpus/$2/known"
}

# await COMMAND...: waits until it succeeds, for a minute at most.
await() {
    for _ in $(seq 600); do
        ! "$@" || return 0
        sleep 0.1
    done
    fail "gave up waiting for: $*"
}

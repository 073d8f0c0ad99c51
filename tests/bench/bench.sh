#!/bin/bash
# bench.sh EXECUTABLE TOOL-FOLDER PART...: measures each part once with each of SEEDS seeds, and
# prints one table of medians. Both sides of a ratio are measured with one seed, back to back.
# shellcheck source=tests/mutants/lib.sh
. tests/mutants/lib.sh
listfuzz=$1 tools=$2

: "${RUN_SECONDS:=5}"   # of each run that measures speed
: "${FIND_SECONDS:=10}" # after which a search for a defect counts as a timeout
six_ops=new,append,resize,free,insert,pop
earlier_tree=$tools/$BESIDE

# figure NAME EXPRESSION
figure() {
    printf '%s\t%s\n' "$(awk "BEGIN { print $2 }")" "$1" >>"$work/figures"
}

# timed COMMAND...: sets $seconds.
timed() {
    local start=$EPOCHREALTIME
    "$@" >"$work/output" 2>"$work/log" || { cat "$work/log" >&2 && exit 2; }
    seconds="($EPOCHREALTIME - $start)"
}

# rate EXECUTABLE OPTION...: sets $rate and $length from a run, which must find nothing.
rate() {
    campaign "$1" --time "$RUN_SECONDS" --seed "$seed" --jobs 1 "${@:2}" ||
        { cat "$work/log" >&2 && exit 2; }
    read -r rate length < <(jq -r '"\(.steps / .seconds) \(.mean_length)"' "$report")
}

# earlier MAKE-ARGUMENT...: builds in the earlier commit's tree, whose planted defects include our deep ones.
earlier() {
    local patch folder
    if [ ! -d "$earlier_tree" ]; then
        mkdir "$work/tree" && git archive "$BESIDE" | tar -x -C "$work/tree"
        folder=$(cd "$work/tree" && echo */mutants)
        for patch in tests/mutants/deep/*.patch; do
            sed "s|tests/mutants|$folder|" "$patch" >"$work/tree/$folder/planted/${patch##*/}"
        done
        mv "$work/tree" "$earlier_tree"
    fi
    env -u MAKEFLAGS make -s --no-print-directory -C "$earlier_tree" "$@" | tail -n 1
}

# beside_earlier LABEL OPTION...: leaves our own $rate.
beside_earlier() {
    rate "$(earlier target)" "${@:2}"
    local theirs=$rate
    figure "$1, $BESIDE: million steps/s" "$rate / 1e6"
    figure "$1, $BESIDE: mean length" "$length"
    rate "$listfuzz" "${@:2}"
    figure "$1: million steps/s" "$rate / 1e6"
    figure "$1: mean length" "$length"
    figure "$1: against $BESIDE" "$rate / $theirs"
}

speed() {
    local steps items conventional six ceiling all
    beside_earlier "six ops" --ops $six_ops
    six=$rate

    rm -rf "$work/recording" && mkdir "$work/recording"
    (cd "$work/recording" && rate "$tools/record" --ops $six_ops --runs 30000)
    timed "$tools/ceiling" "$work/recording/resolved"
    read -r ceiling length <"$work/output"
    figure "ceiling: million steps/s" "$ceiling / 1e6"
    figure "ceiling: mean length" "$length"
    figure "six ops: against the ceiling" "$six / $ceiling"
    { read -r conventional && read -r steps items; } \
        < <("$tools/repeat-conventional" "$work/recording/conventional")
    figure "same programs, no engine: mean length" "$items / $steps"
    figure "same programs, no engine: against conventional" \
        "$("$tools/repeat-listfuzz" "$work/recording/listfuzz") / $conventional"

    beside_earlier "every op"
    all=$rate
    rate "$listfuzz" --jobs 2
    figure "two jobs against one" "$rate / $all"
}

# hunt_deep LABEL BUILDER...: sets $mean, the geometric mean time to find the deep defects.
hunt_deep() {
    local name
    for name in $(basename -s .patch tests/mutants/deep/*.patch); do
        hunt "$("${@:2}" planted-target NAME="$name")" "$FIND_SECONDS" "$seed"
    done >"$work/hunts"
    mean=$(awk '{ logs += log($1 > 0.001 ? $1 : 0.001) } END { print exp(logs / NR) }' "$work/hunts")
    figure "deep defects$1: found in $FIND_SECONDS s" "$(grep -vc ' none ' "$work/hunts" || true)"
    figure "deep defects$1: geometric mean s" "$mean"
}

deep() {
    hunt_deep ", $BESIDE" earlier
    local theirs=$mean
    hunt_deep "" make -s --no-print-directory
    figure "deep defects: times sooner than $BESIDE" "$theirs / $mean"
}

# Leaves a failing program of at least 200 steps in $work/long.ops, if it can: the input that found
# the defect, after as many steps from that run's corpus as it takes.
lengthen_finding() {
    local file missing
    ! campaign "$1" --first --jobs 1 --time "$FIND_SECONDS" --seed "$seed" || return 1
    "$1" show "$work"/out/findings/*/input.bin >"$work/found.ops"
    missing=$((200 - $(grep -c . "$work/found.ops")))
    for file in "$work"/out/corpus/*; do
        [ -f "$file" ] || break # the first program found it, so there is no corpus
        "$1" show "$file" >"$work/padding.ops"
        awk -v missing=$missing '{ line[NR] = $0 }
            END { for (i = 0; NR && i < missing; i++) print line[i % NR + 1] }' "$work/padding.ops" |
            cat - "$work/found.ops" >"$work/long.ops"
        "$1" replay "$work/long.ops" >"$work/log" 2>&1 || return $(($? != 1))
    done
    return 1
}

shrink() {
    local name executable
    for name in $(basename -s .patch tests/mutants/planted/*.patch | sed -n '1~3p'); do
        executable=$(tests/mutants/build.sh "$name")
        if lengthen_finding "$executable"; then
            figure "shrink: steps before" "$(grep -c . "$work/long.ops")"
            timed "$executable" shrink "$work/long.ops" -o "$work/short.ops"
            figure "shrink: steps after" "$(grep -c '^ *[a-z]' "$work/short.ops")"
            figure "shrink: s" "$seconds"
        fi
    done
}

commands() {
    local count
    rate "$listfuzz" --time 1
    # Any bytes are a program, so pieces of the corpus serve as inputs.
    cat "$work"/out/corpus/* >"$work/bytes"
    while [ "$(wc -c <"$work/bytes")" -lt 2000000 ]; do
        cat "$work/bytes" "$work/bytes" >"$work/twice" && mv "$work/twice" "$work/bytes"
    done
    for count in 1000 10000; do
        rm -rf "$work/files" && mkdir "$work/files"
        head -c $((count * 200)) "$work/bytes" | split -b 200 -a 4 - "$work/files/"
        timed "$listfuzz" replay "$work/files"
        figure "replay $count files of 200 bytes: s" "$seconds"
    done
    for count in 200 50000 500000; do
        head -c $count "$work/bytes" >"$work/input"
        timed "$listfuzz" show "$work/input"
        figure "show $count bytes: s" "$seconds"
    done
    shrink
    rm -rf "$tools/clean"
    timed make -j1 target BUILD="$tools/clean"
    figure "clean build, one core: s" "$seconds"
}

subjects() {
    local subject executable
    for subject in fuzz/subjects/*/subject.mk; do
        subject=$(basename "$(dirname "$subject")")
        executable=$(make -s --no-print-directory target SUBJECT="$subject" | tail -n 1)
        # Some have known defects, so a finding is no reason to stop.
        campaign "$executable" --time 2 --seed "$seed" --jobs 1 || true
        figure "$subject: million steps/s" "$(jq '.steps / .seconds / 1e6' "$report")"
    done
}

core() {
    make -s --no-print-directory "$(realpath --relative-to . "$tools")/core-ops"
    "$tools/core-ops" >"$tools/core-ops.txt" || [ $? = 1 ]
    figure "core against CPython: worst ratio (all in core-ops.txt)" \
        "$(awk '/^worst ratio/ { print $(NF - 2) }' "$tools/core-ops.txt")"
}

for part in "${@:3}"; do
    for seed in $(seq "$SEEDS"); do
        echo "measuring $part with seed $seed" >&2
        case $part in
        speed) speed ;;
        deep) deep ;;
        commands) commands ;;
        subjects) subjects ;;
        core) core ;;
        *) echo "bench: there is no part '$part'" >&2 && exit 2 ;;
        esac
    done
done

printf '%-58s %9s %9s %9s\n' figure median least most
cut -f 2 "$work/figures" | awk '!seen[$0]++' | while read -r name; do
    awk -F '\t' -v name="$name" '$2 == name { print $1 }' "$work/figures" | sort -g >"$work/values"
    printf '%-58s %9.3f %9.3f %9.3f\n' "$name" "$(middle <"$work/values")" \
        "$(head -n 1 "$work/values")" "$(tail -n 1 "$work/values")"
done

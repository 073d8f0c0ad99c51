#!/bin/bash
# planted.sh NAME...: fuzzes each planted defect from an empty corpus for up to LIMIT seconds,
# once with each of SEEDS seeds, and shows the median run. Fails if any run misses its defect.
# shellcheck source=tests/mutants/lib.sh
. tests/mutants/lib.sh

printf '%-34s %-18s %8s %8s %5s  %s\n' defect class 'median s' 'worst s' steps signature
for name in "$@"; do
    executable=$(tests/mutants/build.sh "$name")
    for seed in $(seq "$SEEDS"); do
        hunt "$executable" "$LIMIT" "$seed"
    done >"$work/runs"
    read -r seconds signature steps < <(middle <"$work/runs")
    read -r worst _ < <(sort -gr "$work/runs")
    printf '%-34s %-18s %8.3f %8.3f %5d  %s\n' "$name" \
        "$(field Class tests/mutants/*/"$name.patch")" "$seconds" "$worst" "$steps" "$signature"
    sed "s/\$/ $name/" "$work/runs" >>"$work/all"
done

awk -v defects=$# '
    $2 == "none" { missed++; print "missed in " $1 " s: " $4 }
    { soon += $2 != "none" && $1 <= 1; logs += log($1 > 0.001 ? $1 : 0.001) }
    END {
        printf "%d defects, %d runs: %d found, %.0f%% within 1 s, geometric mean %.3f s\n",
            defects, NR, NR - missed, 100 * soon / NR, exp(logs / NR)
        exit missed > 0
    }' "$work/all"

#!/usr/bin/env bash
# Runs the manual's examples. The adapter guide's are run by install_test.sh.
# shellcheck source=tests/lib.sh
. tests/lib.sh
core=$(make -s target)

# blocks LANGUAGE PAGE...: writes each fenced block of that language to a file in $work/LANGUAGE.
blocks() {
    mkdir "$work/$1"
    awk -v language="$1" -v folder="$work/$1" '
        /^```/ { file = $0 == "```" language ? folder "/" ++count "." language : ""; next }
        file != "" { print >file }' "${@:2}"
}

blocks ops docs/programs.md
expect 0 "$core" replay "$work/ops"
! grep -q 'left out' "$work/output" || fail "an example has steps that do not run"

blocks c docs/core.md docs/invariants.md
for example in "$work"/c/*.c; do
    clang-22 -Wall -Werror -Isrc -Iinvariants "$example" src/*.c -o "$work/example"
    expect 0 "$work/example"
done

# The triage page's commands, on a real crash file.
blocks sh docs/triage.md
mkdir "$work/bin"
ln -s "$(tests/mutants/build.sh clear-keeps-capacity)" "$work/bin/listfuzz-core"
(
    cd "$work"
    PATH=$work/bin:$PATH
    expect 77 listfuzz-core -seed=1 -runs=100000 -exact_artifact_path=crash-5ba93c9d
    expect 0 bash sh/1.sh
    printed '^FAILED small.ops: null-buffer in'
    grep -q 'assert(' small.c || fail "the reproducer asserts nothing"
)

while read -r check; do
    grep -qF "| \`$check\` |" docs/invariants.md || fail "docs/invariants.md lacks $check"
done < <(sed -n 's/.*\[LF_CHECK_.*= "\(.*\)",/\1/p' invariants/checks.c)

for page in README.md docs/*.md; do
    while read -r link; do
        [ -e "$(dirname "$page")/$link" ] || fail "$page links to $link, which is not there"
    done < <(grep -oP '\]\(\K[^):#]+(?=[)#])' "$page")
done

# The design page's examples are the code as it stands.
while read -r line; do
    grep -rqF -- "$line" fuzz || fail "docs/design.md quotes a line that is not in fuzz/: $line"
done < <(awk '/^   ```/ { inside = /c$/; next } inside && NF' docs/design.md)

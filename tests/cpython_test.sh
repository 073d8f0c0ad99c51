#!/usr/bin/env bash
# CPython as a subject: the search, the reproducers, the known findings and the advice.
# shellcheck source=tests/lib.sh
. tests/lib.sh

python=$(command -v /usr/bin/python3 || command -v python3)
fixtures=tests/fixtures/cpython
fuzzer=$(make -s target SUBJECT=cpython PYTHON="$python" | tail -n 1)

status_of_script() {
    local status=0
    { PYTHONMALLOC=debug "$python" "$@"; } >/dev/null 2>&1 || status=$?
    echo "$status"
}

# The fixtures are reproducers that were emitted for 3.11.2. They need no harness, so they can say
# which defects this interpreter has, and the search must agree with them.
check_defect() {
    local name=$1 signature=$2 scripts script
    scripts=$(jq -r --arg signature "$signature" \
        '.findings[] | select(.signature | test($signature)) | .reproducer' "$work/search/report.json")
    case $(status_of_script "$fixtures/$name.py") in
    127) echo "skipped $name: $python lacks _testcapi" ;;
    0)
        [ -z "$scripts" ] || fail "the search reports $name, which $python does not have"
        expect 0 "$fuzzer" replay "corpus/cpython/known/$name.ops"
        ;;
    *)
        [ -n "$scripts" ] || fail "the search missed $name"
        for script in $scripts; do
            [ "$script" != null ] || fail "$name has no confirmed reproducer"
            [ "$(wc -l <"$work/search/$script")" -le 20 ] || fail "$script is over 20 lines"
            [ "$(status_of_script "$work/search/$script")" != 0 ] || fail "$script does not fail"
        done
        ;;
    esac
}

own_ops=$(sed -n 's/^\([a-z_]*\) .*/\1/p; s/^collect$/&/p' "$fixtures/every-op.ops" | sort -u | paste -sd,)
"$fuzzer" run --runs 60000 --seed 1 --jobs 1 --ops "$own_ops" --out "$work/search" >"$work/output" 2>&1 ||
    [ $? = 1 ] || fail "the search broke: $(tail "$work/output")"
check_defect compare-borrows-items '^reentry-in-compare'
check_defect stepped-assignment-uses-old-bounds '^reentry-in-assign_feed'
check_defect extend-leaks-its-argument '^owner-count-in-extend'

expect 0 "$fuzzer" run --runs 5000 --seed 1 --jobs 1 --corpus corpus/cpython --out "$work/known"

# Only the errors that a list can raise are let through here, so a slip in the script shows.
expect 0 "$fuzzer" replay "$fixtures/every-op.ops"
errors='ArithmeticError, LookupError, MemoryError, SystemError, TypeError, ValueError'
"$fuzzer" emit "$fixtures/every-op.ops" 2>/dev/null |
    sed "s/suppress(Exception)/suppress($errors)/" >"$work/every-op.py"
if "$python" -c 'import ctypes, _testcapi' 2>/dev/null; then
    expect 0 env PYTHONMALLOC=debug "$python" "$work/every-op.py"
    [ ! -s "$work/output" ] || fail "the script of every op complains: $(cat "$work/output")"
fi

"$fuzzer" emit tests/golden/calls.ops 2>/dev/null | sed "s/suppress(Exception)/suppress($errors)/" >"$work/calls.py"
expect 0 env PYTHONMALLOC=debug "$python" "$work/calls.py"

# A missing module must not pass for a defect.
mkdir "$work/modules"
echo 'raise ImportError' | tee "$work/modules/_testcapi.py" >"$work/modules/ctypes.py"
expect 127 env PYTHONPATH="$work/modules" "$python" "$work/every-op.py"

# refuses EDIT ADVICE: an interpreter whose settings differ from the real one's by a sed script.
refuses() {
    "$python" -m sysconfig | sed -E "$1" >"$work/settings"
    printf '#!/bin/sh\ncat "%s"\n' "$work/settings" >"$work/python"
    chmod +x "$work/python"
    expect 2 make -s target SUBJECT=cpython PYTHON="$work/python"
    printed "$2"
}

refuses 's/^(\tVERSION = ).*/\1"3.7"/' 'Python 3.7 is too old; install 3.8 or newer'
refuses 's/^(\t(include|INCLUDEPY) = ).*/\1"nowhere"/' 'has no headers; install python3\.[0-9]+-dev'
expect 2 make -s target SUBJECT=cpython PYTHON="$work/nothing"
printed 'cannot run the interpreter.*install python3-dev'

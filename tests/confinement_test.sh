#!/usr/bin/env bash
# What programs may call, and what a call may do.
# shellcheck source=tests/lib.sh
. tests/lib.sh

fuzzer=$(make -s target SUBJECT=cpython | tail -n 1)
mkdir "$work"/{modules,marks,here,tmp}
cp tests/extensions/reckless.py "$work/modules"
export PYTHONPATH=../modules MARKS=$work/marks TMPDIR=$work/tmp PYTHONDONTWRITEBYTECODE=1
cd "$work/here"

# A file cannot reach past the default set, in any form or by any command.
echo "open('$MARKS/imported', 'w')" >../modules/trap.py
for name in eval builtins.exec getattr __import__ open type os.system pickle.loads marshal.loads \
    pickle.Unpickler operator.attrgetter operator.methodcaller str.format builtins.str.format \
    json.codecs.open json.dumps.__globals__.get object.__getattribute__ trap.anything; do
    printf 'new a 1\nmaybe call %s a\n' $name >../call.ops
    expect 2 "$fuzzer" replay ../call.ops
    printed "add --module $name\$"
done
expect 0 "$fuzzer" pack ../call.ops -o ../packed
mkdir -p ../corpus/regressions && cp ../call.ops ../corpus/regressions
for command in 'replay ../packed' "emit ../call.ops" "shrink ../call.ops -o ../small.ops" \
    'triage ../packed --out ../triaged' 'run --corpus ../corpus --out ../refused' '-runs=0 ../packed' \
    'prune --store ../packed'; do
    read -ra words <<<"$command"
    expect 2 "$fuzzer" "${words[@]}"
    printed 'add --module trap.anything'
done
expect 0 "$fuzzer" show ../packed/*
printed '^call trap.anything a$'

# A result of the default set is only ever a receiver, and no text is a path or code.
printf 'new a 1\nkeep iter a\ncall map it a\ncall list.append a it\n' >../result.ops
expect 0 "$fuzzer" replay ../result.ops
printed 'line 3 was skipped.*line 4 was skipped'
for argument in '"../x"' '"a.b"' '"a);b("' 'x;y=1' "\"\\\""; do
    printf 'call len %s\n' "$argument" >../text.ops
    expect 2 "$fuzzer" emit ../text.ops
    printed 'text.ops:1: bad argument'
done

# Calls are confined.
touch "$MARKS/precious"
echo 'for nobody' | expect 0 "$fuzzer" run --module reckless --runs 12000 --seed 1 --jobs 1 --out ../out 3>../three
printed '^reckless.waits is not fully tested: a call to it waited'
printed '^reckless.leaves is not fully tested: a call to it ended the process'
printed '^never entered with a list, because it takes no argument'
reported ../out '[.callables[] | select(.reached | not) | .name] | sort == ["reckless.leaves", "reckless.takes_nothing", "reckless.waits"]'
! grep -q 'chatter \|scribble' "$work/output" ../three || fail "a call wrote to a real descriptor"
[ "$(ls "$MARKS")" = precious ] || fail "a call got out: $(ls "$MARKS")"
[ -z "$(find . "$TMPDIR" -mindepth 1)" ] || fail "files were left: $(find . "$TMPDIR" -mindepth 1)"

# What an earlier run left is not run without its flag, and is not lost.
saved=$(ls ../out/corpus)
expect 0 "$fuzzer" run --module heapq.heapify --runs 100 --jobs 1 --out ../out
printed 'passed over [0-9]+ known or earlier files.*--module reckless'
[ -z "$(comm -23 <(echo "$saved") <(ls ../out/corpus))" ] || fail "an earlier input is gone"

# A call that is slow on a long list is no hang.
cat >../modules/slow.py <<'END'
import time
pauses = iter([2.3])
def ponders(items):
    end = time.process_time() + (next(pauses, 0) if type(items) is list and len(items) > 100 else 0)
    while time.process_time() < end:
        pass
END
expect 0 "$fuzzer" run --module slow --runs 50 --seed 1 --jobs 1 --out ../slow
reported ../slow '.seconds > 4' # so the search met it

# refuses SOURCE MESSAGE: a module that cannot be tested.
refuses() {
    echo "$1" >../modules/broken.py
    expect 2 "$fuzzer" run --module broken --runs 2000 --jobs 1 --out ../broken
    printed "$2"
    reported ../broken '.complete | not'
}

refuses 'import missing' "broken: the import fails with ModuleNotFoundError: No module named 'missing'"
refuses 'raise SystemExit(0)' 'broken: the import exits, with 0'
refuses 'import os; os._exit(0)' 'broken: the import ended the process, by exit'
refuses 'import os; os.abort()' 'broken: the import ended the process, by abrt'
refuses 'from os import system' 'broken: it has nothing to call'
refuses 'def only(): pass' 'no callable that --module names was entered with a list'
refuses 'import time; time.sleep(1000)' 'broken: the import hangs'
expect 2 "$fuzzer" run --module missing --out ../broken
printed 'missing: .* has no module or callable of that name'
expect 2 "$fuzzer" run --module 'os;id' --out ../broken
printed "bad --module 'os;id'"

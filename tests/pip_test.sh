#!/usr/bin/env bash
# pip builds a wheel from a git URL, and that runs with no checkout and no compiler.
# shellcheck source=tests/lib.sh
. tests/lib.sh

mkdir "$work/checkout"
git ls-files -coz --exclude-standard | xargs -0 cp --parents -t "$work/checkout"
git -C "$work/checkout" init -q
git -C "$work/checkout" add -A
git -C "$work/checkout" -c user.name=test -c user.email=test commit -qm test
/usr/bin/python3 -m venv --without-pip --system-site-packages "$work/my env"
pip=("$work/my env/bin/python" -m pip --no-cache-dir --disable-pip-version-check)
expect 0 "${pip[@]}" wheel --no-index --no-build-isolation "git+file://$work/checkout" -w "$work/wheels"
rm -rf "$work/checkout"

mkdir "$work/tools"
ln -s "$(command -v bash)" "$(command -v env)" "$(command -v realpath)" "$work/tools"
bare=(env -C "$work" PATH="$work/my env/bin:$work/tools")
expect 0 "${bare[@]}" "${pip[@]}" install --no-index "$work"/wheels/listfuzz-*-cp3*-linux_*.whl
expect 1 "${bare[@]}" listfuzz-cpython run --module ujson.dumps --first --seed 1 --jobs 1
reported "$work/out" 'any(.findings[]; .reproducer != null)'
expect 1 "${bare[@]}" bash -c "$(sed -n 's/^  replay: *//p' "$work/output" | head -n 1)"
printed '^FAILED'

echo 'new a 3' >"$work/three.ops"
for subject in bytearray array deque; do
    expect 0 "${bare[@]}" listfuzz-$subject emit three.ops
    printed "a = .*\b$subject\("
done

expect 0 "${bare[@]}" listfuzz-ci batch listfuzz-cpython --module math.fsum --store store --runs 2000 --out ci
expect 0 "${bare[@]}" listfuzz-ci prune listfuzz-cpython --module math.fsum --store store
printed 'saved [1-9][0-9]* inputs of'
expect 0 "${bare[@]}" listfuzz-cpython -runs=200 --module math.fsum store
printed '^Done [0-9]+ runs'

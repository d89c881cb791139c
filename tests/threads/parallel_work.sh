#!/usr/bin/env bash
# Makes the given acreplay do each kind of work that it shares between threads. ci/sanitize runs this under TSan.
set -euo pipefail
acreplay=$(realpath "$1")
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# try STATUS ARGUMENTS...
try() {
  local wanted=$1 status=0
  shift
  echo "acreplay $*"
  "$acreplay" "$@" >"$work/output" 2>&1 || status=$?
  [ $status = "$wanted" ] || { cat "$work/output"; echo "That exited with $status, not $wanted."; exit 1; }
}

gzip -dc tests/data/dat/standin_portal.dat.gz >"$work/portal.dat"
try 0 run --jobs 4 --db "$work/runs.db"
try 0 run --jobs 4 --no-db --filter door/ --port "'$acreplay' port"
mkdir -p "$work"/suite/{traces,expected}
for trace in $(grep -l '^# origin: reference' expected/own-movement/*.trace); do
  cp "$trace" "$work/suite/expected"
  cp "traces/own-movement/$(basename "$trace" .trace).scn" "$work/suite/traces"
done
try 0 run "$work/suite" --jobs 4 --no-db --data "$work/portal.dat"
try 0 fuzz --port "'$acreplay' port" --count 20 -o "$work/findings"

# Long enough to be read ahead, and cut short at its end.
capture=tests/data/captures/session.pcap
{ cat $capture; for _ in {1..20}; do tail -c +25 $capture; done; } | head -c -9 | gzip -1 >"$work/long.pcap.gz"
try 0 inspect "$work/long.pcap.gz"
try 1 check tests/data/captures
try 1 audit tests/data/sender/senders.tar.xz

sed -n 1,2600p bench/replay/crowd.scn >"$work/crowd.scn"
try 0 replay "$work/crowd.scn" -o "$work/a.trace"
sed '9000d' "$work/a.trace" >"$work/b.trace"
try 1 diff "$work/a.trace" "$work/b.trace"
try 1 diff expected tests/data/ace
echo "No data race."

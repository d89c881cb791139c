#!/usr/bin/env bash
# Starts the command given, and works its window by the steps on standard input. Run it under xvfb-run.
# A step is `title PATTERN`, which waits for the window's title to match, or else arguments for xdotool.
set -euo pipefail

"$@" </dev/null &
viewer=$!
trap 'kill "$viewer" 2>/dev/null || true' EXIT

await_title() {
  local deadline=$((SECONDS + 120))
  until xdotool search --onlyvisible --name "$1" >/dev/null; do
    if ((SECONDS > deadline)) || ! kill -0 "$viewer" 2>/dev/null; then
      echo "no title like '$1'; it is '$(xdotool search --name acreplay getwindowname)'" >&2
      exit 99
    fi
    sleep 0.05
  done
}

# With no window manager, keys go to what the pointer is over. Wine's windows must be put in the corner, and focused.
await_title acreplay
[ -z "${WINEPREFIX:-}" ] || xdotool search --onlyvisible --name acreplay windowmove --sync 0 0 windowfocus --sync
xdotool mousemove 300 100
while read -r verb rest; do
  # shellcheck disable=SC2086
  if [ "$verb" = title ]; then await_title "$rest"; else xdotool "$verb" $rest; fi
done
wait "$viewer"

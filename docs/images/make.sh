#!/usr/bin/env bash
# Makes the manual's pictures again: docs/images/make.sh [FOLDER OF THE PROGRAMS [PICTURE...]]
# It needs ffmpeg, xvfb, xdotool, ImageMagick and Chromium.
set -euo pipefail

images=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
PATH=$(realpath "${1:-$images/../../build/bin}"):$PATH
if [[ -z ${ANTENNA_OWN_DISPLAY:-} ]]; then
    ANTENNA_OWN_DISPLAY=1 exec xvfb-run -a -s "-screen 0 1296x840x24" "$0" "$@"
fi
wanted=" ${*:2} "
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

is_wanted() { [[ $wanted == "  " || $wanted == *" $1 "* ]]; }

# picture FILE ARGUMENTS...
picture() {
    if is_wanted "$1"; then antenna-gui "${@:2}" --export "$images/$1"; fi
}

settle() {
    local before now=
    until [[ ${before-none} == "$now" ]]; do
        sleep 2
        before=$now
        now=$(import -window root ppm:- | cksum)
    done
}

# screenshot FILE CROP "XDOTOOL COMMAND; ..." ARGUMENTS...
screenshot() {
    is_wanted "$1" || return 0
    local steps step window
    XDG_CONFIG_HOME=$work antenna-gui "${@:4}" &
    window=$(xdotool search --sync --onlyvisible --name Antenna | head -1)
    xdotool windowfocus "$window"
    settle
    IFS=';' read -ra steps <<<"$3"
    for step in "${steps[@]}" "mousemove 1290 830"; do
        xdotool - <<<"$step"
        settle
    done
    import -window "$window" -crop "$2" +repage "$images/$1"
    kill $!
    wait $! || true
}

picture compare.gif sprint --compare blacklist,relay --frames 900:1380:3 --size 800x450 \
    --hide broadcasts,messages,names,follower.sense
picture colonies.png colonies --tick 900 --size 800x640
picture double-bridge.png double-bridge --tick 7000 --size 700x600
picture fish.png fish --tick 2012 --zoom 2 --size 700x500
picture flockers.png flockers --tick 1500 --size 600x660
picture trails.png trails --tick 1500 --zoom 1.6 --size 800x560
picture vicsek.png vicsek --tick 1000 --size 500x560
picture relay.png sprint --strategy relay --tick 600 --select F20 --hide broadcasts,follower.sense --size 800x700
picture office.png office --strategy linpro --tick 400 --select T3 --hide broadcasts,follower.sense --size 800x560
picture streets.png streets --strategy relay --tick 600 --hide broadcasts --trail 120 --size 640x680
picture robots.png robots --tick 640 --hide broadcasts,follower.sense --size 1000x640
picture radio.png rough --strategy greedy --tick 600 --select F10 --zoom 2 --set followers.0.sensor.noise=15 --hide follower.sense --size 800x560
picture perception.png phantoms --strategy greedy --set followers.0.localisation.error=12 --tick 420 --select F3 --zoom 4.2 --hide broadcasts,follower.sense --size 800x560

if is_wanted budgets.png; then
    antenna sweep sprint --vary strategy=relay,linpro,auction,a_cmommt,blacklist,greedy,central \
        --vary network.budget=3,6,12,25,50,100,400 --seeds 5 --out budgets >/dev/null
    picture budgets.png budgets --against bytes_per_tick --size 760x420
fi

if is_wanted sweep.png; then
    antenna sweep handoff --vary strategy=blacklist,greedy --vary followers.0.count=8,16,24,32 --seeds 10 --out counts >/dev/null
    picture sweep.png counts --label x=Followers --size 560x340
fi

if is_wanted sweep-panel.png; then
    antenna sweep sprint --vary strategy=blacklist,linpro --vary network.loss=0:0.8:0.2 --seeds 5 --out losses >/dev/null
    screenshot sweep-panel.png 515x720+0+55 "" losses --against network.loss
fi

if is_wanted page.png; then
    antenna page lesson --out lesson.html >/dev/null
    chromium --headless --no-sandbox --host-resolver-rules='MAP * ~NOTFOUND' --window-size=1280,800 \
        --virtual-time-budget=3000 --screenshot="$images/page.png" "file://$work/lesson.html#tick=25"
    mogrify -crop 1280x774+0+0 +repage "$images/page.png"
fi

antenna run handoff --record handoff.antenna >/dev/null
picture hunt-sequence.png handoff.antenna --tick 1998 --select T1,T7,F0,F16,F1,F12 --picture sequence --size 800x280
screenshot window.png 1280x800+0+0 "key w" handoff.antenna --tick 700 --select T2 --zoom 3
screenshot hunt-timeline.png 985x210+0+567 "key g" handoff.antenna --tick 1999 --select T1
screenshot hunt-refusal.png 1280x800+0+0 "key g; mousemove 1190 180 click 1" handoff.antenna --tick 1999 --select T1 --zoom 3
screenshot lesson.png 1280x800+0+0 "key Right; key Right" lesson
screenshot compare.png 1280x800+0+0 "" sprint --compare blacklist,relay --tick 1200 --hide broadcasts
screenshot editor.png 985x800+0+0 "key ctrl+e" failure --select F0 --set 'followers.0.region=[40,60,220,340]'
screenshot tuning.png 1280x560+0+0 "mousemove 1108 67 click 1" fish --tick 2012

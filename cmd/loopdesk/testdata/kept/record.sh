# Records a set of run folders with the loopdesk on PATH: sh record.sh format-2
# A set that exists is never recorded again. It works in /srv/example, so that the runs hold no path of yours.
here=$PWD
[ -n "$1" ] && mkdir "$1" /srv/example && cp project/* /srv/example && cd /srv/example || exit

start() { loopdesk run a.loop.yaml --run-id "$@"; }
approve() { loopdesk gate review --run "$1" --decision approved; }
killed() {
	start "$1"
	approve "$1"
	DIE=$2 sh -c 'echo $$ >driver.pid; exec loopdesk resume "$0"' "$1"
}
dispatched() { loopdesk new --config a.loop.json --run "$1" && loopdesk next --run "$1"; }
written() { dispatched "$1" && echo Plan. >".loopdesk/runs/$1/plan.md" && loopdesk result --run "$1"; }

start gate
(export STATUS=unsure && start questions)
(export STATUS=blocked && start parked)
start paused --break build
approve paused && loopdesk resume paused
killed mid-list build-2
killed mid-parallel right-1
loopdesk fork gate --from review --run-id fork
dispatched json-dispatch
written json-gate
written json-finished && approve json-finished && loopdesk next --run json-finished

export GIT_AUTHOR_NAME=a GIT_AUTHOR_EMAIL=a@example.com GIT_COMMITTER_NAME=a GIT_COMMITTER_EMAIL=a@example.com
git init -q . && git add a.loop.yaml work.sh && git commit -qm first
start finished
approve finished && loopdesk resume finished
loopdesk fork finished --from both --run-id finished-fork

# Git and Go modules drop links and empty folders.
rm -rf .loopdesk/runs/*/live .loopdesk/runs/*/.drive.lock .loopdesk/runs/*/.store/*.lock
cp -R .loopdesk/runs/* "$here/$1" && rm -rf /srv/example

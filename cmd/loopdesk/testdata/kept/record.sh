# Recorded the set format-2, with the loopdesk on PATH: sh record.sh format-2
# A set that exists is never recorded again. For a new format, change the runs below so that they use what is new in it.
# It works in /srv/example, so that the runs hold no path of yours.
set_folder=$PWD/$1 sources=$PWD
[ -n "$1" ] && mkdir "$1" || exit
export GIT_CONFIG_GLOBAL=/dev/null GIT_AUTHOR_NAME=a GIT_AUTHOR_EMAIL=a@example.com GIT_COMMITTER_NAME=a GIT_COMMITTER_EMAIL=a@example.com

# start LOOP begins the run "run" in a new repository.
start() {
	mkdir /srv/example && cd /srv/example && cp "$sources"/project-2/* "$sources/../crash/live.sh" . || exit
	printf '%s\n' .tools heard tools 'allowed-*' hold held >.gitignore
	git init -q -b main . && git add . && git commit -qm first
	loopdesk run "$1.loop.yaml" --run-id run
}

# keep NAME saves the run, its children and the repository, which has its commits and checkpoints.
keep() {
	# Git and Go modules drop links and empty folders.
	rm -rf .loopdesk/runs/*/live .loopdesk/runs/*/.drive.lock .loopdesk/runs/*/.store/*.lock
	mkdir "$set_folder/$1" && cp -R .loopdesk/runs/run* "$set_folder/$1" && git fast-export --all >"$set_folder/$1/repository.txt" || exit
	cd "$sources" && rm -rf /srv/example
}

decide() { loopdesk gate review --run run --decision "$@"; }
reject() { decide rejected --comment 'draft.txt:1 Too short' && loopdesk say run 'Keep it plain'; }
asks() { loopdesk needs run --json | grep -q "run/permission/$1"; }
await() {
	for _ in $(seq 60); do "$@" && return || sleep 0.5; done
	exit 1
}

start a
reject
keep comment

start a
decide redo --set tag=v1 && loopdesk resume run
keep choice

start a
decide approved --set tag=v1 --set depth=deep
loopdesk resume run &
await asks 1 && loopdesk say run 'Keep it plain' && kill -9 $!
wait
keep request

start a
decide approved --set tag=v1 && touch hold
loopdesk resume run &
await test -e held && kill -9 $!
wait
keep finally

start a
reject && loopdesk resume run
decide redo --set tag=v1 && loopdesk resume run
decide approved --set tag=v2 --set depth=deep
loopdesk resume run &
await asks 1 && loopdesk reply run --deny --note 'Not that one'
await asks 2 && loopdesk reply run --allow --always
wait
keep finished

start parent
keep parent

start parent
loopdesk gate ask --run run.2 --decision approved && loopdesk resume run
keep finished-parent

#!/bin/bash
# Stands where the daemon expects runc. A sandbox has one user, and neither /sys nor cgroups of
# its own to hand out, so those are taken out of a container's description. The daemon's own
# limits cover all its containers together.
set -e -o pipefail

refuse() {
    jq -cn --arg msg "$1" '{level: "error", msg: $msg}' >>"$log"
    exit 1
}

previous=
for argument; do
    if [ "$argument" = update ]; then exit; fi # of limits, which the daemon itself remembers
    case $previous in
        --log) log=$argument ;;
        --bundle) config=$argument/config.json ;;
    esac
    previous=$argument
done

if [ "$config" ]; then
    if jq -e 'any(.mounts[]; .source | startswith("/home/student"))' "$config" >/dev/null; then
        refuse "this Docker daemon cannot see your files, so it cannot mount them. Copy them in \
with an upload block or docker cp"
    fi
    jq '.mounts |= map(select(.destination | test("^/sys(/|$)") | not) | .options -= ["gid=5"])
        | .linux.namespaces |= map(select(.type != "cgroup"))
        | .process.oomScoreAdj = 1000
        | del(.linux.resources, .linux.cgroupsPath, .process.user.additionalGids)' \
        "$config" >"$config.new"
    mv "$config.new" "$config"
fi
exec crun --cgroup-manager disabled "$@"

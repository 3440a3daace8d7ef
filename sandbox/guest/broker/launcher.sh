#!/bin/bash -p
# What the engine starts in a provider's place: in bash, which starts in a quarter of Python's time.
# It gives the broker its process id. The broker then speaks on its behalf and ends it, or else
# it becomes the provider as published. Lock files hold this file's hash.
published() { exec @PROGRAM@ "$@" 3>&- 4>&- 5>&-; }
[[ $# = 0 && -p @KNOCK@ && -p @SILENCE@ ]] || published "$@"
trap published USR1
trap 'exit 0' USR2
trap served=1 URG
trap : INT
served=0 waits=0
exec 3<>@KNOCK@ 4<>@SILENCE@ 5>&1
echo "$$ @PROVIDER@" >&3
while ((served || waits++ < 20)); do
  read -ru 4 -t 0.5
  [[ -d /proc/$PPID ]] || exit 1
done
published

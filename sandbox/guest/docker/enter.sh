# Process 1 of the daemon's own user, mount, network and process namespaces.
# Standard input is the socket on which the daemon is to listen. Each variable is set by daemon.py.
set -e
exec 3<&0 </dev/null

for folder in /run /etc /sys; do mount -t tmpfs -o size=8m,mode=755 tmpfs $folder; done
mkdir -p /etc/docker /run/bin /sys/fs/cgroup
echo root:x:0:0::/run:/bin/false >/etc/passwd
echo root:x:0: >/etc/group
echo 127.0.0.1 localhost >/etc/hosts
echo nameserver 127.0.0.1 >/etc/resolv.conf
# The daemon starts some programs with no environment, so LD_LIBRARY_PATH would not do.
/lib64/../sbin/ldconfig -X "$DOCKER/lib" 2>/dev/null
install "$HERE/runtime.sh" /run/bin/runc
printf '#!/bin/sh\nexec python3 -ISB %s "$@"\n' "$HERE/proxy.py $PORTS" >/run/bin/docker-proxy
chmod +x /run/bin/docker-proxy

"$IMAGES/files/bin/busybox" ip link set lo up
# The daemon would publish each port twice. A kernel may be built without IPv6.
for switch in /proc/sys/net/ipv6/conf/{all,default}/disable_ipv6; do echo 1 >$switch || true; done
# When memory runs out, containers must go first.
echo 500 >/proc/self/oom_score_adj

python3 -ISB "$HERE/registry.py" "$IMAGES" 5999 3<&-
(
    export LISTEN_PID=$BASHPID LISTEN_FDS=1
    export PATH=/run/bin:$DOCKER/libexec:$PATH HTTP{,S}_PROXY=http://127.0.0.1:5999
    # vfs needs nothing of the kernel, and leaves each container's files in a plain folder.
    exec dockerd --rootless --host fd:// --data-root "$DATA" --storage-driver vfs \
        --iptables=false --ip-masq=false --bip 172.17.0.1/16 --dns 172.17.0.1 \
        --userland-proxy-path /run/bin/docker-proxy --registry-mirror http://127.0.0.1:5999 \
        --log-opt max-size=256k --log-level error
) &
exec 3<&-
wait $!

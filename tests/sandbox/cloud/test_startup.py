from sandbox.guest.layout import HOME, LOCALSTACK_CACHE


async def test_a_start_uses_the_toolchains_cache_and_rebuilds_none_of_it(sandbox):
    listing = "find . -type f -printf '%p %s %Ts\\n' | sort"

    kept = await sandbox.cloud.container.run(f"cd {LOCALSTACK_CACHE} && {listing}")
    used = await sandbox.cloud.container.run(f"cd {HOME}/cache && {listing}")

    assert b"service-catalog" in kept.stdout
    assert used.stdout == kept.stdout

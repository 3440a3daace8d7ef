"""Small configurations for the toolchain's tests."""


def requiring(namespace="hashicorp", **versions):
    entries = "".join(
        f'{name} = {{ source = "{namespace}/{name}", version = "{version}" }}\n'
        for name, version in versions.items()
    )
    return f"terraform {{\nrequired_providers {{\n{entries}}}\n}}\n".encode()

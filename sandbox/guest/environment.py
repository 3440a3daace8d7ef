"""The environment that programs in the workspace and the probe start with."""

import os

from sandbox.guest import aws_environment, layout
from sandbox.guest.yandex import account

HAS_YANDEX = os.path.exists(layout.YANDEX)

VARIABLES = {
    "CHECKPOINT_DISABLE": "1",
    "EDITOR": "nano",
    "HOME": layout.HOME,
    "LANG": "C.UTF-8",
    "LESS": "-FRX",
    "LOGNAME": "student",
    "PATH": f"{layout.GUEST}/bin:/usr/bin",
    "SHELL": "/bin/bash",
    "TF_CLI_CONFIG_FILE": f"{layout.ETC}/terraformrc",
    "USER": "student",
} | aws_environment.VARIABLES

if os.path.exists(layout.LAUNCHERS):
    VARIABLES["TF_DISABLE_PLUGIN_TLS"] = "1"  # the broker stands between engine and provider
if os.path.exists(layout.DOCKER):
    VARIABLES["PATH"] += f":{layout.DOCKER}/bin"
if HAS_YANDEX:
    VARIABLES |= account.VARIABLES | {"TF_DISABLE_PLUGIN_TLS": "1"}
    VARIABLES["PATH"] += f":{layout.YANDEX}/bin"


def marked(mark: str) -> dict[str, str]:
    """What puts `mark` into the user agent of Terraform, the AWS CLI and the SDKs."""
    return dict.fromkeys(("TF_APPEND_USER_AGENT", "AWS_SDK_UA_APP_ID", "AWS_EXECUTION_ENV"), mark)

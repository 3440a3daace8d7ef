"""The simulator's one account, and how its API refuses a call."""

SERVICE = "yandex"
TOKEN = "t1.simulator.student"
CLOUD_ID = "b1gsimulatorcloud001"
FOLDER_ID = "b1gsimulatorfolder01"
ZONES = ("ru-central1-a", "ru-central1-b", "ru-central1-d")

VARIABLES = {"YC_TOKEN": TOKEN, "YC_CLOUD_ID": CLOUD_ID, "YC_FOLDER_ID": FOLDER_ID}


class Refusal(Exception):
    """`code` is the name of a gRPC status, such as `NotFound`."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(f"rpc error: code = {code} desc = {message}")
        self.code, self.message = code, message


def invalid(message: str) -> Refusal:
    return Refusal("InvalidArgument", message)

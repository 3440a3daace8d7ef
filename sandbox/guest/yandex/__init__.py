"""A simulator of Yandex Cloud: its API in the cloud's container, its provider, and `yc`."""

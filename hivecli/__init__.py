"""Read, check, edit, write, draw and solve records of the board game Hive.

The names exported here are the whole public API. They are imported on first use, because loading
them all would more than double the start-up time of the command line.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hivecli.api import *  # noqa: F403

__version__ = "0.4.0"

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        import importlib

        if not name.startswith("_") or name == "__all__":
            names = importlib.import_module("hivecli.api")
            if name == "__all__" or name in names.__all__:
                return getattr(names, name)
        raise AttributeError(f"module 'hivecli' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__getattr__("__all__"), "__version__"]

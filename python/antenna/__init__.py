"""Antenna from Python: runs, experiments, a learning environment, and strategies of your own.

A follower's strategy is one class with one method:

    from antenna import Decision, Situation, Strategy, serve

    class Nearest(Strategy):
        def decide(self, me: Situation) -> Decision:
            if not me.targets:
                return Decision(move=me.heading * me.speed)
            target = min(me.targets, key=lambda t: me.distance_to(t.position))
            return Decision(move=me.offset_to(target.position), follow=target.id)

Run it here with antenna.run("sprint", strategy=Nearest). Or end the file with serve(Nearest), which needs
only the standard library, and use: antenna run --strategy external --controller 'python3 nearest.py'
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from .controller import Strategy, serve
from .errors import InputError
from .geometry import Vec, World
from .situation import Decision, Message, Observation, Situation

__all__ = ["Decision", "InputError", "Message", "Observation", "Situation", "Strategy", "Vec", "World",
           "serve"]
# A controller's Python may have neither, and `from antenna import *` must suit it too.
if find_spec("._engine", __name__):
    __all__ += ["Recording", "compare", "page", "run", "sweep"]
    if find_spec("numpy"):
        __all__ += ["Env", "Policy", "Spaces", "Step"]

if TYPE_CHECKING:
    from . import pettingzoo as pettingzoo, sb3 as sb3  # noqa: F401
    from .env import Env as Env, Step as Step  # noqa: F401
    from .experiments import compare as compare, page as page, run as run, sweep as sweep  # noqa: F401
    from .policy import Policy as Policy, Spaces as Spaces  # noqa: F401
    from .recording import Recording as Recording  # noqa: F401
else:
    # The module of each name that is loaded on first use.
    _HOMES = {"run": "experiments", "compare": "experiments", "sweep": "experiments", "page": "experiments",
              "Recording": "recording", "Env": "env", "Step": "env", "Policy": "policy", "Spaces": "policy",
              "pettingzoo": "pettingzoo", "sb3": "sb3"}

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'antenna' has no attribute {name!r}")
        try:
            import_module("._engine", __name__)
        except ModuleNotFoundError:
            raise ImportError(f"antenna.{name} needs the engine, and {__path__[0]} has none for this Python: "
                              "use `./dev python` in Antenna's source, or `pip install` it") from None
        home = import_module("." + _HOMES[name], __name__)
        return home if name == _HOMES[name] else getattr(home, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_HOMES})

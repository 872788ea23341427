"""Write a follower strategy for Antenna as one class with one method.

    from antenna import Decision, Situation, Strategy, serve

    class Nearest(Strategy):
        def decide(self, me: Situation) -> Decision:
            if not me.targets:
                return Decision(move=me.heading * me.speed)
            target = min(me.targets, key=lambda t: me.distance_to(t.position))
            return Decision(move=me.offset_to(target.position), follow=target.id)

    serve(Nearest)

Run it with: antenna run --strategy external --controller 'python3 nearest.py'
"""

from .controller import Strategy, serve
from .geometry import Vec, World
from .situation import Decision, Message, Observation, Situation

__all__ = ["Decision", "Message", "Observation", "Situation", "Strategy", "Vec", "World", "serve"]

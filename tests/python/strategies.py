"""Strategies for strategies_test.py, which also serves them: strategies.py CLASS"""
import struct
import sys
import time

import numpy as np

from antenna import Decision, Strategy, serve
from antenna.blacklist import BlackList  # noqa: F401


class Nearest(Strategy):
    def decide(self, me):
        if not me.targets:
            return Decision(move=me.heading * me.speed)
        target = min(me.targets, key=lambda target: me.distance_to(target.position))
        return Decision(move=me.offset_to(target.position), follow=target.id)


class Echo(Strategy):
    """Sends all that it is told, so the fingerprint covers each value and type. Spoils what it reads."""

    def decide(self, me):
        told = {key: getattr(me, key) for key in sorted(vars(me)) if key[0] != "_" and key != "inbox"}
        heard = [[*message[:-1], len(message.payload)] for message in me.inbox]
        me.broadcast("told", [told, heard], size=40)
        for message in me.inbox:
            if message.broadcast:
                me.send(message.sender, "thanks", [me.random.random()], answers=message)
            message.payload.append("spoilt")
        me.parameters.setdefault("list", []).append(0)
        return Decision([1, 0.5], face=(0, -1))


class Odd(Strategy):
    """Answers in each of the forms that JSON allows."""

    def decide(self, me):
        follow = me.targets[0].id if me.targets else None
        return [Decision(), Decision((1, -2), follow), Decision((-0.0, 1e50), follow, (10**30, 1)),
                Decision(np.array([0.5, 1], np.float32), follow and np.int64(follow)),
                Decision((np.float64(0.1), np.float32(0.1)), follow and float(follow))][me.tick % 5]


class Whim(Strategy):
    """Draws every field of its decision. A note, which only a recording wants, takes it through JSON."""

    def decide(self, me):
        draw = me.random
        point = (draw.uniform(0, 200), draw.uniform(0, 200))
        fields = {"move": me.offset_to(point), "face": (draw.uniform(-1, 1), 1),
                  "follow": me.targets[0].id if me.targets else None}
        assert set(fields) == set(Decision._fields)
        if draw.random() < 0.5:
            me.note("point", point)
        if me.tick % 10 == 0:
            me.broadcast("obstacles", len(me.world.obstacles))
        chosen = {name: value for name, value in fields.items() if draw.random() < 0.7}
        return me.head_for(point)._replace(**chosen) if draw.random() < 0.5 else Decision(**chosen)


class Surveyor(Strategy):
    """Checks the ways, bytes and charge that it is given."""

    def decide(self, me):
        corners = me.way_corners((17, 3))
        assert corners[0] == me.position and corners[-1] == (17, 3) and max(y for _, y in corners) >= 15.5
        length = me.way_length((17, 3))
        assert abs(sum((b - a).length() for a, b in zip(corners, corners[1:])) - length) < 1e-6
        assert me.way_length((17, 3), length - 1) == float("inf")
        assert abs(me.charge - (1 - me.tick / 100)) < 1e-6 and me.radius == 0.5
        heard = [message.payload for message in me.inbox if message.type == "way"]
        assert len(heard) == min(me.tick, 1) and all(each[:2] == b"\0\xff" for each in heard)
        me.broadcast("way", b"\0\xff" + struct.pack("d", length))
        me.broadcast("boast", list(range(9)), size=1 if me.tick == 9 else None)
        return me.head_for((17, 3))


class OwnTracker(Strategy):
    """Takes every point for a target."""

    def decide(self, me):
        assert not me.targets
        for point in me.detections:
            me.estimate(point)
        nearest = min(me.detections, key=me.distance_to, default=None)
        return me.head_for(nearest or me.position, follow=nearest)


class Sleeper(Strategy):
    """Hangs when it sees no target, and fails where x is 1."""

    def decide(self, me):
        time.sleep(0 if me.targets else 5)
        return Decision(move=(1 / (me.position.x - 1), 0))


class Clock(Strategy):
    def decide(self, me):
        me.measure(me.parameters.get("name", "time_of_day"), me.tick)
        return Decision()


if __name__ == "__main__":
    serve(globals()[sys.argv[1]])

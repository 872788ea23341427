"""BlackList's follower (José M. Vidal, 2000), as the built-in one but for `zigzag` and shortest ways.

    antenna run --strategy external --controller 'python3 -m antenna.blacklist'

It is meant to be copied and changed.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Iterable, NamedTuple, Optional

from antenna import Decision, Situation, Strategy, Vec, serve

WANDER_TURN = 15


@dataclass
class Settings:
    memory: int = 10
    blacklist_ticks: int = 30
    following_interval: int = 5
    tell_interval: int = 1
    avoid_radius: float = 50
    standoff: float = 0
    idle: str = "wander"
    share: str = "targets"

    def __post_init__(self) -> None:
        if self.idle not in ("wander", "stay") or self.share not in ("targets", "everything"):
            raise ValueError('idle must be "wander" or "stay", and share "targets" or "everything"')


class Sighting(NamedTuple):
    """An entry of the world map, and of a `tell`."""

    id: int
    kind: str
    position: Vec
    tick: int


class BlackList(Strategy):
    def __init__(self) -> None:
        self.settings = Settings()
        self.map: dict[int, Sighting] = {}
        self.refused: dict[int, int] = {}
        self.target: Optional[int] = None
        self.last_asked = 0

    def decide(self, me: Situation) -> Decision:
        self.settings = Settings(**me.parameters)
        self.look(me)
        self.listen(me)
        self.forget(me)
        if me.tick % self.settings.tell_interval == 0:
            me.broadcast("tell", [self.map[agent]._asdict() for agent in sorted(self.map)])
        self.choose(me)
        if me.watched:
            self.explain(me)
        return self.move(me)

    def look(self, me: Situation) -> None:
        self.remember(Sighting(me.id, "follower", me.position, me.tick))
        for seen in me.senses:
            self.remember(Sighting(seen.id, seen.kind, seen.position, me.tick))

    def listen(self, me: Situation) -> None:
        for message in me.inbox:
            if message.type == "tell":
                for entry in message.payload:
                    position = Vec(*entry["position"])
                    self.remember(Sighting(entry["id"], entry["kind"], position, entry["tick"]))
            elif message.type == "doNotFollow":
                self.refused[message.sender] = me.tick
                if self.target == message.sender:
                    self.target = None

    def remember(self, sighting: Sighting) -> None:
        held = self.map.get(sighting.id)
        wanted = sighting.kind == "target" or self.settings.share == "everything"
        if wanted and (held is None or sighting.tick > held.tick):
            self.map[sighting.id] = sighting

    def forget(self, me: Situation) -> None:
        memory, grudge = self.settings.memory, self.settings.blacklist_ticks
        self.map = {agent: seen for agent, seen in self.map.items() if me.tick - seen.tick <= memory}
        self.refused = {target: tick for target, tick in self.refused.items() if me.tick - tick <= grudge}

    def choose(self, me: Situation) -> None:
        choice = self.nearest(me, self.map.keys() - self.refused.keys())
        due = me.tick - self.last_asked >= self.settings.following_interval
        if choice is not None and (choice != self.target or due):
            me.send(choice, "following")
            self.last_asked = me.tick
        self.target = choice

    def move(self, me: Situation) -> Decision:
        if self.target is not None:
            offset = me.offset_to(self.map[self.target].position)
            move = offset.capped(max(0.0, offset.length() - self.settings.standoff))
            return Decision(move=move, follow=self.target, face=offset)
        shunned = self.nearest(me, self.map.keys() & self.refused.keys())
        if shunned is not None:
            away = -me.offset_to(self.map[shunned].position)
            if away.length() <= self.settings.avoid_radius:
                return Decision(move=(away.unit() if away != Vec() else me.heading) * me.speed)
        if self.settings.idle == "stay":
            return Decision()
        return Decision(move=me.heading.rotated(-WANDER_TURN + 2 * WANDER_TURN * me.uniform) * me.speed)

    def nearest(self, me: Situation, agents: Iterable[int]) -> Optional[int]:
        """The nearest target among these mapped agents, the lower id on a tie."""
        targets = sorted(agent for agent in agents if self.map[agent].kind == "target")
        distances = [me.offset_to(self.map[agent].position).squared_length() for agent in targets]
        return targets[distances.index(min(distances))] if targets else None

    def explain(self, me: Situation) -> None:
        me.note("Map", {f"agent {agent}": f"seen at {seen.tick}" for agent, seen in self.map.items()})
        me.note("Blacklist", {f"agent {target}": f"since {tick}" for target, tick in self.refused.items()})
        for agent, seen in self.map.items():
            if agent != me.id:
                me.draw("ghost", seen.position, agent=agent)
        for target, tick in self.refused.items():
            me.reason("blacklisted", f"has it blacklisted: refused at {tick}", target=target, tick=tick)


if __name__ == "__main__":
    serve(BlackList)

"""The controller of the row `external` in results.csv."""
from antenna import Decision, Message, Observation, Situation, Strategy, Vec, World, serve
from antenna.blacklist import BlackList


class Pinger(Strategy):
    def __init__(self):
        self.answers = 0

    def decide(self, me: Situation) -> Decision:
        origin, width, height, edges, obstacles = me.world
        assert me.world == World(origin, width, height, edges, obstacles) and edges in ("wall", "wrap")
        assert me.world.offset(me.position, me.position) == Vec() and me.name.startswith("F")
        assert me.velocity.length() <= me.speed + 1e-9 and 0 <= me.uniform < 1 and me.facing.length() > 0
        assert me.sense_angle <= 360 and me.max_turn > 0 and me.comm_radius > 0
        assert len(me.senses) == len(me.targets) + len(me.followers)
        for message in me.inbox:
            number, kind, sender, sent, broadcast, answers, payload = message
            assert isinstance(message, Message) and sent < me.tick and number >= 0
            if kind == "ping":
                assert broadcast and payload["target"].startswith("T")
                me.send(sender, "pong", answers=message, size=0)
            self.answers += kind == "pong" and answers is not None
        me.note("Answers", self.answers)
        if not me.targets:
            turn = Vec(me.random.uniform(-1, 1), me.random.uniform(-1, 1)) / me.parameters.get("calm", 4)
            return Decision((me.heading + turn).unit() * me.speed)
        target: Observation = min(me.targets, key=lambda seen: me.distance_to(seen.position))
        number, name, kind, position, velocity, k = target
        assert kind == "target" and k > 0 and me.distance_to(position) <= me.sense_radius + 1e-9
        me.broadcast("ping", {"target": name}, size=2, audience="followers")
        if me.watched:
            me.draw("ring", position, radius=5, colour="#0072B2", label=name)
            me.reason("nearest", "follows the nearest", target=number, tick=me.tick)
        way = me.offset_to(position) - -velocity
        move, follow, face = Decision(move=way.capped(me.speed), follow=number, face=2 * way)
        return Decision(move, follow, face)


assert issubclass(BlackList, Strategy) and abs(Vec(1, 0).rotated(90).y - Vec(0, 1).squared_length()) < 1e-9
serve(Pinger)

"""Follows the nearest target that nearer team-mates have not already filled.

    antenna run --strategy external --controller 'python3 claim.py'
"""

from antenna import Decision, Observation, Situation, Strategy, serve


class Claim(Strategy):
    def decide(self, me: Situation) -> Decision:
        claims = [message.payload for message in me.inbox if message.type == "claim"]
        me.note("Claims heard", len(claims))

        def has_room(target: Observation) -> bool:
            distance = me.distance_to(target.position)
            nearer = [c for c in claims if c["target"] == target.id and c["distance"] < distance]
            return len(nearer) < target.k

        open_targets = [target for target in me.targets if has_room(target)]
        if not open_targets:
            turn = me.parameters.get("turn", 15)
            return Decision(move=me.heading.rotated(me.random.uniform(-turn, turn)) * me.speed)

        target = min(open_targets, key=lambda target: me.distance_to(target.position))
        me.broadcast("claim", {"target": target.id, "distance": me.distance_to(target.position)}, size=12)
        return Decision(move=me.offset_to(target.position), follow=target.id)


if __name__ == "__main__":
    serve(Claim)

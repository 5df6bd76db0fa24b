"""A monkey with aims. Commands made up word by word seldom reach a wild shape or a delve's last room."""

from rules.core.delve import GOING
from rules.core.text import quote
from saves.examples import read_script
from tests.monkey import Monkey
from tracker.solo.heroes import ready_made, recruits

_ZONES = ("Gate", "Yard", "Hall")
_EFFECTS = ("hexed", "marked", "rage")
_ITEMS = ("30 gp", "Rope", "Potion of Healing", "2 Potion of Healing", "Ring of Protection")
_SHAPING = (
    *("cast polymorph 4 {who} form=wolf", 'cast polymorph 4 {who} form="giant ape"', "cast shapechange 9 form=troll"),
    *("cast animal shapes 8 party form=boar", "cast conjure animals 3 form=wolf", "cast animate objects 5"),
    *('cast conjure elemental 5 form="fire elemental"', "cast giant insect 4", "cast conjure woodland beings 4"),
)
_SHAPERS = (
    "may turn start: transform into beast up to cr 2 for 2 rounds",
    "when damaged: transform into beast keeping mind (turn end: take 1d6)",
    "turn start once: summon 2 beast up to cr 1 for 2 rounds",
    "on death: summon 1 undead up to cr 1",
    "when damaged once: split",
)
# A fight that has grown past this is slow, and shows nothing new.
_MOST_COMBATANTS = 24


class GameMaster(Monkey):
    def opening(self):
        """The commands that set a scene: a few heroes of any level, and then foes or a delve."""
        chance, system = self.chance, self.game.system
        heroes = recruits(system, chance.randint(1, 20)) or ready_made(system.name)
        yield from (command for each in chance.sample(heroes, min(3, len(heroes))) for command in each.commands)
        yield f"option players-roll={chance.choice(('off', 'off', 'on'))}"
        if chance.random() < 0.3:
            yield "delve"
            return
        yield from (self._foes() for _ in range(2))
        if chance.random() < 0.5:
            yield from (f"zones {' '.join(_ZONES)}", "set party at=Gate", "set foes at=Yard")
        yield "start"

    def aim(self):
        """An area of the game, and a command in it."""
        areas = {
            "any verb": (self.command, 8),
            "turns": (self._turns, 10),
            "offers": (self.offered, 4),
            "effects": (self._effects, 3),
            "zones": (self._zones, 1.5),
            "shared turns": (self._together, 12 if len(self._alike()) > 1 else 0),
            "loot and XP": (self._loot, 1),
            "delves": (self._delve, 6 if self._is_delving() else 0.2),
            "amending": (self._amend, 0.5),
        }
        if self.game.system.solo.recruits(1):
            areas["classes"] = (self._classes, 3)
        if any(term.key == "transform" for term in self.game.system.vocabulary.outcomes):
            areas["forms and summons"] = (self._shapes, 2)
        (area,) = self.chance.choices(list(areas), [weight for _, weight in areas.values()])
        return area, areas[area][0]()

    def _is_delving(self):
        return self.game.state.delve and self.game.state.delve.status(self.game.state) == GOING

    def _any_of(self, *verbs):
        known = self.game.system.verbs
        return self.command(known[self.chance.choice([name for name in verbs if name in known])])

    def _foes(self):
        if names := list(self.game.system.bestiary().names()):
            return f"add {self.chance.randint(1, 3)} {quote(self.chance.choice(names))}"
        return self.chance.choice([line for line in read_script(self.game.system.name)[1] if line.startswith("add ")])

    def _turns(self):
        state, chance = self.game.state, self.chance
        if len(state.combatants) > _MOST_COMBATANTS:
            return "remove foes"
        standing = {one.side for one in state.present() if one.fighting}
        if "party" not in standing:
            return chance.choice(("set party status=up", f"pc Hero{len(state.combatants)}", "force heal party 40"))
        if "foes" not in standing and not self._is_delving():
            return chance.choice(("end", self._foes(), self._foes()))
        if not state.round:
            return "onward" if self._is_delving() else "start"
        return chance.choice(("next", "next", "auto", "auto", f"force attack {self.someone()}"))

    def _effects(self):
        chance, name, does = self.chance, self.chance.choice(_EFFECTS), quote(self.rules())
        who = chance.choice((self.someone(), self.someone(), "party", "foes"))
        return chance.choice(
            (
                f"condition {who} {name} {chance.choice(('', '1', '3'))} does={does}",
                f"condition {who} {name} does={does}",
                f"condition {who} zyxhex secret does={does}",
                f"feature {who} Knack does={does}",
                f"define {name} does={does}",
                chance.choice((f"condition {who} {name}", f"clear {who} {name}", f"{self.someone()}: use Knack")),
                self._any_of("condition", "feature"),
            )
        )

    def _classes(self):
        chance, system = self.chance, self.game.system
        if chance.random() < 0.1:
            return chance.choice(recruits(system, chance.randint(1, 20), [f"{len(self.game.timeline)}"])).commands[0]
        if chance.random() < 0.15:
            key = chance.choice([key for key in system.keys if key.name in ("class", "level", "race", "features")])
            return f"set {self.someone()} {key.name}={self._value(key.kind, self.game.scope())}"
        if chance.random() < 0.15:
            return self._any_of("level", "rest")
        scope = self.game.scope()
        scope.actor = chance.choice([one.id for one in scope.state.present() if one.hero] or [None])
        verb = system.verbs[chance.choice(("use", "cast"))]
        if scope.actor is None or not verb.parameters[0].kind.suggest(scope):
            return self.command(verb)
        what, target = self._value(verb.parameters[0].kind, scope), chance.choice(("", self.someone(), "foes"))
        return f"force {scope.state[scope.actor].tag}: {verb.name} {what} {target}"

    def _shapes(self):
        if self.chance.random() < 0.3:
            return f"condition {self.someone()} shifty does={quote(self.chance.choice(_SHAPERS))}"
        return f"force {self.someone()}: {self.chance.choice(_SHAPING).format(who=self.someone())}"

    def _zones(self):
        if not (zones := [quote(zone.name) for zone in self.game.state.field.zones]):
            return f"zones {' '.join(_ZONES)}"
        zone = self.chance.choice(zones)
        placing = (f"move {zone}", f"force move {zone}", f"set {self.someone()} at={zone}", f"zone {zone} difficult")
        return self.chance.choice((*placing, self._any_of("zone", "zones", "move", "engage")))

    def _alike(self):
        """The tags of whoever is up, and of those of its kind who are yet to act."""
        state = self.game.state
        if state.active is None:
            return []
        ready = (one for one in state.present() if state.is_up(one.id) or one.id not in state.acted)
        return [one.tag for one in ready if one.kind == state[state.active].kind and one.fighting]

    def _together(self):
        order = self.chance.choice(("attack party", f"attack {self.someone()}", self._any_of("move", "use", "attack")))
        return f"{','.join(self._alike())}: {order.removeprefix('force ')}"

    def _loot(self):
        item, who = quote(self.chance.choice(_ITEMS)), self.someone()
        return self.chance.choice(
            (
                *(f"loot {item}", f"loot {item} to={who}", f"loot {item} from={who}", f"loot {item} spent", "loot"),
                *(f"force {who}: use {item}", "xp 900", self._any_of("loot", "room", "xp")),
            )
        )

    def _delve(self):
        if not self._is_delving():
            return "end" if self.game.state.round else self.chance.choice(("delve", self._any_of("delve")))
        if self.game.state.delve.choices:
            return f"choose {self.chance.randint(1, len(self.game.state.delve.choices))}"
        return self.chance.choice(("onward", "onward", "auto round", "remove foes", self._any_of("exploit", "retreat")))

    def _amend(self):
        step = max(1, len(self.game.timeline) - self.chance.randint(0, 6))
        return f"amend {step} {self.chance.choice((self.command, self._turns, self._effects))()}"

"""What the reader made of an ability, in one line that a test can compare."""

from rules.londolon.reader.abilities import read_abilities


def read(text, *known):
    """The first ability in `text`, on a creature that has the `known` ones."""
    return read_abilities(text, [ability for each in known for ability in read_abilities(each)])[0]


def gist(ability):
    attack = ability.attack
    parts = [
        attack and _words(f"{attack.bonus:+}", _damage(attack.damage), _conditions(attack.inflicts)),
        *(f"{each.when}: {_damage([each.damage, *each.added])}" for each in (attack.alternatives if attack else ())),
        attack and attack.miss and f"miss: {_damage(attack.miss)}",
        ability.uses and f"uses {ability.uses}",
        ability.save and _save(ability.save),
        ability.deferred_save and f"later {_save(ability.deferred_save)}",
        " | ".join(", ".join(map(_strikes, routine.parts)) for routine in ability.routines),
        ability.healing and f"heals {ability.healing}",
    ]
    return "; ".join(filter(None, parts))


def _words(*words):
    return " ".join(filter(None, words))


def _damage(damages):
    return " + ".join(_words(str(each.dice), each.type) for each in damages)


def _save(save):
    on_success = "regardless" if save.regardless else "half" * save.half
    return _words(f"{save.ability} {save.dc}", _damage(save.damage), on_success, _conditions(save.inflicts))


def _conditions(inflicts):
    return ", ".join(
        _words(
            each.condition,
            each.rounds and str(each.rounds),
            each.until,
            "repeat" * each.repeat_save,
            each.escape_dc and f"escape {each.escape_dc}",
        )
        for each in inflicts
    )


def _strikes(part):
    return f"{part.count} {'/'.join(part.names)}{'?' * part.optional}"

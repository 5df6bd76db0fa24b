"""The `use` command."""

from rules.basic.state import BasicPlay
from rules.core.errors import NotUnderstood
from rules.core.features import answers
from rules.core.language.kinds import Several
from rules.core.text import shorten
from rules.core.verbs import verb


@verb("use", "Use a feature: take its offer, or vouch for what it hangs on.")
def use(play: BasicPlay, name: answers.Usable, targets: Several = ()) -> None:
    if not (rules := answers.rules_named(play, name)):
        raise NotUnderstood(f'{play.actor.name} has no one feature called "{shorten(name)}": feature gives it')
    answers.use(play, rules, targets, lambda: answers.unleash(play, rules, targets))

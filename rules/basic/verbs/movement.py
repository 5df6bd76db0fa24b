"""The `move` command, for a table that uses zones."""

from rules.basic.state import BasicPlay
from rules.core.language.kinds import ZoneName
from rules.core.verbs import verb
from rules.core.zone_verbs import Placed


@verb("move", "Go to a zone. How far a turn goes, and what an attack reaches, is for the GM to say.")
def move(play: BasicPlay, zone: ZoneName) -> None:
    play.emit(Placed(play.actor.id, zone))

"""How much a front line spares a wizard. Run with `python -m tests.bench.zone_figures`."""

from rules.core.game import Game
from rules.registry import load_system
from rules.solo.simulation import play_out

FIGHTER = 'pc Fighter hp=28 ac=18 attack="Longsword +5 1d8+5 slashing"'
WIZARD = 'pc Wizard hp=17 ac=12 attack="Fire Bolt +5 1d10 fire ranged spell"'
SETUPS = {
    "no zones": [FIGHTER, WIZARD, "add ogre"],
    "ogre beside the fighter": ["zones Back Front", f"{FIGHTER} at=Front", f"{WIZARD} at=Back", "add ogre at=Front"],
    "ogre a zone away": ["zones Back Front Far", f"{FIGHTER} at=Front", f"{WIZARD} at=Back", "add ogre at=Far"],
}


def wizard_falls(setup, fights):
    game = Game(load_system("londolon"))
    for command in SETUPS[setup]:
        game.run(command)
    wizard = next(one.id for one in game.state.present() if one.name == "Wizard")
    return sum(wizard in play_out(game.system, game.state, str(seed)).fallen for seed in range(fights)) / fights


if __name__ == "__main__":
    for name in SETUPS:
        print(f"{name}: the wizard falls in {wizard_falls(name, 2000):.1%} of 2,000 fights")

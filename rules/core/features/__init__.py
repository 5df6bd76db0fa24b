"""Everything that lasts or triggers, as data in one small language: `ac +2; when hit melee: attacker takes 1d6 fire`.

vocabulary  the words that a system declares: subjects, moments, grants, facts and outcomes
parser      text to `clauses`, with completion
wording     clauses in plain words
query       the rules in force on a combatant, and what they do to a number
triggers    firing a moment, and carrying out outcomes
standard    the words that every system has
"""

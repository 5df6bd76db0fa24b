"""Reading a saving throw: where prose calls for one, and what failing it brings."""

import re

from attrs import frozen

from rules.londolon.reader.conditions import read_inflicted
from rules.londolon.reader.damage import mentions, read_blow
from rules.londolon.reader.prose import ABILITY, sentences
from rules.londolon.statblock import Damage, Save

_DC = r"dc:? ?(?P<dc>\d{1,2})(?!\d| ?\+| plus)"
_SAVING = r"(?:sav(?:ing|e)s?\b(?: throws?)?|throw)"
# Terse books leave out the word "save", as in "(DC 12 Dex half)". A check names its skill, or says "check".
_TERSE = rf"(?= or (?!{ABILITY}|dc)|,? taking|\.?\)|[:,]? (?:for |to )?(?:half|halves?|negates?|not|no|avoids?)\b)"
_WORDINGS = tuple(
    re.compile(wording)
    for wording in (
        # Matches "dc 13 dexterity saving throw" and "(dc 12 dex half)".
        rf"(?<!escape ){_DC}\)?,? ?(?P<ability>{ABILITY})(?: or (?:dc \d\d? )?{ABILITY})?(?: ?{_SAVING}|{_TERSE})",
        # Matches "wisdom saving throw: dc 13" and "con save against poison (dc 11)".
        rf"\b(?P<ability>{ABILITY})(?: or {ABILITY})? {_SAVING}"
        rf"(?: against [a-z ]{{3,20}}(?=\())?"
        rf"[:,]? ?\(?(?:(?:against|with|at|vs|of) (?:an? )?)?(?:spell save )?{_DC}\)?",
        # Matches "dexterity (dc 13) save" and "dex dc 13 for half".
        rf"\b(?P<ability>{ABILITY}) \(?{_DC}(?:\)? {_SAVING}|(?= (?:for )?(?:half|negates)))",
        # A misspelt ability, such as "Consitution".
        rf"{_DC} (?P<ability>str|dex|con|int|wis|cha)[a-z]{{2,11}} ?sav",
    )
)
# The creature's own save, or a bystander's. Matches "if it takes 30 damage or more" and "or regurgitate".
_USERS_OWN = re.compile(
    r"regurgitat|\btakes \d{1,3}(?: damage or more| or more damage|\+ damage| damage\+)|\bcan,? with a successful"
    r"|is thrown at another creature"
)
# Matches " at the end of each of its turns" and " at the start of its turn".
_ON_A_TURN = re.compile(
    r" at (?:the )?(?:start|end|beginning) of (?:each|every|(?:its|their) next|(?P<this>its|their))\b"
)
# Matches "after 24 hours", "if it moves at least 20 feet" and "on a critical hit".
_NOT_ON_EVERY_HIT = re.compile(
    r"\b(?:at (?:the )?(?:start|end|beginning) of (?:each|its|the)|(?:every|after) \d|(?:long|short) rest|as an action"
    r"|(?:an|its) action to|swallowed creature|move[sd] (?:at least |more than )?\d|critical hit|if both"
    r"|hit by (?:two|both|this attack twice))"
)


def first_call(text: str) -> re.Match[str] | None:
    """The first save in regular prose, with the groups `ability` and `dc`."""
    if "dc" not in text:
        return None
    return min(filter(None, (wording.search(text) for wording in _WORDINGS)), key=re.Match.start, default=None)


def is_same(one: re.Match[str], other: re.Match[str]) -> bool:
    return (one["dc"], one["ability"][:3]) == (other["dc"], other["ability"][:3])


def is_deferred(before: str, after: str, *, after_hit: bool) -> bool:
    """Whether the words around a call put it on a later turn, on a rare hit, or on the user itself."""
    turn = _ON_A_TURN.match(after)
    # An aura is used at the start of its victim's turn, but an attack is not.
    is_later = turn and (after_hit or not turn["this"])
    return bool(is_later or _USERS_OWN.search(before + after) or (after_hit and _NOT_ON_EVERY_HIT.search(before)))


# A terse outcome, straight after the save. Matches " for half" and " negates".
_VERDICT = re.compile(r"[:,]? (?:for |to (?:take )?)?(?:(?P<half>half|halves?)|negates?|not|no)\b")
# The outcome comes first in "7 (2d6) fire (DC 12 Dex half)" and "is blinded unless it makes a DC 12 save".
_SPARES = re.compile(
    r"\bunless\b|\bhalf (?:as much|\w{0,12} ?damage|that|with|on)\b"
    r"|\bno damage\b|\bhalved (?:by|on|with)\b|\([^()]{0,40}$"
)
# Just before a save whose outcome came first. Matches "is blinded if it fails a " and "on a failed ".
_ON_FAILING = re.compile(r"\b(?:(?:if (?:\w{1,9} ){1,2}|who )fails? an?|on a failed) $")
_GOES_ON = (" is ", " are ", " take", " become", " fall")
# Just after such a save. Matches " reduces the damage" and ", it takes only half".
_RELIEVES = re.compile(r",? (?:\w{1,9} ){0,2}(?:reduc|halve|negat|prevent|avoid|takes? (?:only )?(?:half|no))")
# The damage is dealt either way. Matches " negates the blindness" and " is not stunned".
_ONLY_SPARES_CONDITION = re.compile(
    r",? (?:(?:is |are )?not|isn't|aren't|(?:negates|prevents|avoids) (?:the )?(?:\w{1,15}ness|\w{1,15} condition)"
    r"|(?:negates|prevents|avoids) (?:being|becoming))\b(?!.{0,80}damage)"
)
# Matches "takes 7 fire damage and must succeed on a ".
_AND_MUST = re.compile(r"\b(?:and|then)(?: \w{1,9}){0,4} (?:must|makes?)\b[a-z ]{0,30}$")
_SAME_TARGET = re.compile(r"the target must\b")
_DEALS = re.compile(r"(?:\b(?:takes?|deals?|causes?|inflicts?|dealing|inflicting)|:) $")
# Matches "when the mephit dies: each creature".
_TRIGGER = re.compile(r"^(?:if|when|whenever) [^:]{1,300}(?=: )")
# Where the telling of a failure stops. Matches ", or half as much" and " unless it makes".
_SPARED = re.compile(r"(?:[;,] | or )(?:\w{1,9} ){0,2}(?:half|no damage|a successful)\b|\bunless\b|\([^()]{0,40}$")
# Any failure, but not one by some margin. Matches "on a failed save" and "otherwise".
_FAILURE = re.compile(r"\bfail(?:s|ed|ure|ing)?\b(?! (?:or success|(?:\w{1,9} ){0,3}by (?:\d|five|ten)))|\botherwise\b")
_LABELLED_FAILURE = re.compile(r"(?:first )?failure\b")
# Matches "failure by 5 or more" and "second failure".
_WORSE_FAILURE = re.compile(r"failure by \d|(?:second|third|subsequent) fail")
# Where the clause of a second save begins. Matches ", and it must" and "; then".
_JOINT = re.compile(r"[,;]? (?:and|then|but)\b(?! then)|;")
# Matches "; on a success", "success: half" and "if the target succeeds".
_SUCCESS = re.compile(r"(?:[,;] (?:and |or |but )?|^)(?:on a success|success:|if (?:[\w']{1,20} ){1,4}succe)")
# After this, "on a failure" is about a later roll.
_NEXT_ROLL = re.compile(r"\brepeat|\bre-?save|\bfailure or success|\bcheck\b.{0,60}\bon a\b")
# Half damage on a success, and not half of anything else. Matches "or half as much" and "damage is halved".
_HALF = re.compile(
    r"(?<!equal to )(?<!deal )(?<!deals )(?<!deal only )(?<!deals only )(?<!do )(?<!regains )"
    r"\bhalf(?: as much| ?\)| ?(?:of )?(?:[\w,]{1,12} ){0,4}?(?:damage|dmg)| (?:that|this|if)\b"
    r"| (?:on|with) (?:an? )?succ)"
    r"|\b(?:success:?|for|(?:takes?|taking)(?: only)?) half\b(?! (?:its|cover|an?)\b)"
    r"|\bhalves? (?:\w{1,12} ){0,2}damage|damage (?:\w{1,7} ){0,2}(?:halved|(?:by|to|in) half)"
)
_LATER = re.compile(
    r"\b(?:at (?:the )?(?:start|end|beginning) of|each time|every|starts its turn|ends its turn|for each)\b"
)
# When the save is made. Matches " at the start of its turn, taking".
_OCCASION = re.compile(
    r"^ at (?:the )?(?:start|end|beginning) of (?:(?!or )[\w']{1,20} ){1,5}(?:turns?|rest)(?=[,;:]| taking)"
)
# A later sentence that is still about the save. Matches "those who resist" and "on a success".
_OF_THE_RESULT = re.compile(r"succe|\b(?:sav|fail|pass|resist|otherwise|others|made|makes? it)|^half\b")
_BY_MUCH = re.compile(r"\bby (?:\d{1,2}|five|ten) ?(?:or more|\+)")
# Matches "a creature that makes a successful".
_WHO_SUCCEEDS = re.compile(r"(?:[a-z ]{1,20} (?:that|who) makes? )?a successful")
_ESCAPE = re.compile(r".*\(escape [^()]{0,20}\)")


@frozen
class Called:
    """A save in a text. `start` is where its clause begins, so what comes before does not hang on it."""

    save: Save
    start: int
    deferred: bool


def read_save(text: str, *, after_hit: bool) -> Called | None:
    """The first save in regular prose."""
    call = first_call(text)
    if call is None:
        return None
    # The save's own sentence is `lead`, the call, then `rest`: "it must make a", "dc 12 dex save", " or fall prone".
    *earlier, lead = sentences(text[: call.start()])
    rest, *following = _scope(text[call.end() :], call)
    whole, outcome = " ".join((lead, rest, *following)), _on_failure(_OCCASION.sub("", rest), following)
    verdict, start = _VERDICT.match(rest), call.start()
    damage = () if verdict else _damage_at_once(outcome)
    results = " ".join((lead, rest, *filter(_OF_THE_RESULT.search, following)))
    half = bool(verdict["half"] if verdict else _HALF.search(results))
    regardless = False
    if not damage and (verdict or _is_told_first(lead, rest)):
        # As in "takes 7 (2d6) fire damage unless it makes a dc 12 dex save".
        start = _outcome_start(text[:start], half=half, after_hit=after_hit)
        told = _SPARED.split(_ON_FAILING.sub("", text[start : call.start()]))[0].strip()
        damage = read_blow(told).damage or _damage_at_once(["", *outcome[1:]])
        outcome, whole = [_TRIGGER.sub("", told), *outcome[1:]], f"{told} {whole}"
        regardless = bool(damage and not half and _ONLY_SPARES_CONDITION.match(rest))
    elif not (damage or after_hit):
        damage = _damage_before(
            f"{earlier[-1].rstrip('.')} and {lead}" if earlier and _SAME_TARGET.match(lead) else lead
        )
        regardless = bool(damage) and not half
    half = (half and bool(damage or "damage" in lead + rest or verdict)) or _prints_half(damage, whole)
    save = Save(call["ability"][:3], int(call["dc"]), damage, half, read_inflicted(outcome, whole), regardless)
    # Under the 2024 rules a save opens its own sentence, and the one before says when it is made.
    occasion = lead or "".join(earlier[-1:])
    return Called(save, start, is_deferred(occasion, rest, after_hit=after_hit))


def _is_told_first(lead: str, rest: str) -> bool:
    if rest.startswith(" or ") and not rest.startswith(" or half"):
        return False
    on_failing = _ON_FAILING.search(lead) and not lead.startswith(("if ", "on ")) and not rest.startswith(_GOES_ON)
    relieves = "succe" in lead and (_RELIEVES.match(rest) or _ONLY_SPARES_CONDITION.match(rest))
    return bool(on_failing or relieves or _SPARES.search(lead))


def _damage_before(lead: str) -> tuple[Damage, ...]:
    """The damage in "each creature takes 7 (2d6) fire damage and must succeed on a"."""
    first = next(mentions(lead), None)
    dealt = first and first.damage.dice.pools and _DEALS.search(lead[: first.start]) and _AND_MUST.search(lead)
    return read_blow(lead).damage if dealt else ()


def _prints_half(damage: tuple[Damage, ...], whole: str) -> bool:
    """Whether a success has dice of its own that come to half, as in "14 (4d6), or 7 (2d6) on a success"."""
    if len(damage) != 1 or " on a succe" not in whole:
        return False
    lesser = (each.damage for each in mentions(whole) if whole.startswith(" on a succe", each.end))
    return any(each.dice.mean * 2 == damage[0].dice.mean for each in lesser)


def _scope(text: str, call: re.Match[str]) -> list[str]:
    """The sentences that are about this save. Another save ends them, unless its own sentence gives its outcome."""
    first, *others = sentences(text)
    second = first_call(first)
    if second and not is_same(second, call) and (joints := list(_JOINT.finditer(first, 0, second.start()))):
        # Two saves with nothing between them share the outcome that follows.
        return [first[: joints[-1].start()]] if joints[-1].start() else [first, *others]
    kept = [first]
    for at, sentence in enumerate(others):
        other = first_call(sentence)
        if _WORSE_FAILURE.match(sentence):
            return kept + [later for later in others[at:] if later.startswith("success:")][:1]
        if other is None or is_same(other, call):
            kept.append(sentence)
        elif not sentence.startswith(" or ", other.end()) or not sentence.startswith("if "):
            break
    return kept


def _on_failure(rest: str, following: list[str]) -> list[str]:
    """The sentences that tell what a failure does. `rest` is what follows the save in its own sentence."""
    labelled = next((at for at, sentence in enumerate(following) if _LABELLED_FAILURE.match(sentence)), None)
    told: list[str] = []
    failing = True
    # Under the 2024 rules, what comes before "Failure:" only says who must save.
    for sentence in [rest, *following] if labelled is None else following[labelled:]:
        later = _NEXT_ROLL.search(sentence)
        effect, *on_success = _SUCCESS.split(sentence[: later.start()] if later else sentence)
        failing = failing or bool(_FAILURE.search(effect))
        if failing:
            told.append(effect)
        failing = failing and not (on_success and not effect)
        if later:
            break
    return told


def _damage_at_once(outcome: list[str]) -> tuple[Damage, ...]:
    """Damage in the save's own sentence, or in one that speaks of its result, and not on a later turn."""
    for index, sentence in enumerate(outcome):
        first = next(mentions(sentence), None)
        if first is None or (index and not (_FAILURE.search(sentence) or _HALF.search(sentence))):
            continue
        before = sentence[: first.start].rpartition(" or ")[2]
        if first.at_once and not (_LATER.search(before) or _BY_MUCH.search(before)):
            return read_blow(sentence).damage
    return ()


def _outcome_start(before: str, *, half: bool, after_hit: bool) -> int:
    """Where the part that a save avoids begins, in the text before the save."""
    *earlier, lead = sentences(before)
    start = len(before) - len(lead)
    if earlier and not next(mentions(lead), None) and (half or len(lead) < 3 or _WHO_SUCCEEDS.match(lead)):
        start -= len(earlier[-1]) + 1
    found = list(mentions(before))
    if after_hit and half and len(found) > 1 and found[-1].start < start:
        # "A successful save halves the poison damage" reaches back to the hit.
        return found[-1].start
    if not after_hit or not found or found[0].start < start:
        return start
    # The sentence also tells what the hit does. The save is against its last damage, or against what follows that.
    last = found[-1]
    if half or (len(found) > 1 and before[last.end :].strip(" ,(").partition(" ")[0] in ("", "unless")):
        return last.start
    grappled = _ESCAPE.match(before, last.end)
    return grappled.end() if grappled else last.end

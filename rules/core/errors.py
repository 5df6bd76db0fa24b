"""The ways a command can be stopped. None of them changes anything."""


class Refusal(Exception):
    """A command was not carried out. The message is one line for the GM."""


class NotUnderstood(Refusal):
    """The command makes no sense here, so `force` cannot help."""


class Ambiguous(NotUnderstood):
    """A name fits more than one thing."""


class AgainstRules(Refusal):
    """A rule of the game forbids the command, and `force` overrules it."""


class Question(Exception):
    """The command needs an answer from the table, and is decided again with it filed under `key`."""

    def __init__(self, key: str, prompt: str, hint: str, who: tuple[int, ...] = ()) -> None:
        super().__init__(prompt)
        self.key = key
        self.prompt = prompt
        self.hint = hint
        # The ids of those whose own rolls are wanted, a word for each. Their players may read the prompt.
        self.who = who

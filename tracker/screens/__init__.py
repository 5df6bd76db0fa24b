"""The modes of the keyboard state machine. None of them imports Textual."""

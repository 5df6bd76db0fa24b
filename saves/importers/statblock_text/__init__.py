"""Stat blocks in Markdown or plain text.

`reading` finds each among the prose, and parts it into `figures` and `entries`.
"""

"""What every system shares: dice, the encounter, the command language and the timeline."""

"""The fight on the players' phones. Nothing here is imported until the GM shares it."""

"""Solo mode: choosing a hero, and the fight screen with single keys for playing one."""

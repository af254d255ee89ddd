"""Difficulty labels, easiest first. Each kind defines them by solving technique."""

EASY, MEDIUM, HARD, EXPERT, EXTREME = LEVELS = ("easy", "medium", "hard", "expert", "extreme")

ON_REQUEST = (EASY, MEDIUM, HARD, EXPERT)
AS_IT_COMES = (EASY, MEDIUM, HARD)

"""From evidence to a puzzle: the most probable one that obeys the rules, and what speaks against it.

Each family of clues turns its evidence into *hypotheses*. Those hold *questions*, each with a few *answers* that the
pixels allow. One search picks a hypothesis and its answers. Costs are negative log odds throughout: a cost of 3 is
about 20 to 1 against.
"""

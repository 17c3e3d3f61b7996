"""From evidence to a puzzle: the most probable one that obeys the rules, and how far it can be trusted.

Each kind of puzzle turns its evidence into *questions*, each with a few *answers* that the pixels allow. One search
picks an answer to every question. Costs are negative log odds throughout: a cost of 3 is about 20 to 1 against.
"""

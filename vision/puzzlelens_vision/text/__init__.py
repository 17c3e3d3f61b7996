"""The text beside a grid: its title and its written rules.

A page's text is a list of `phrases`, from a PDF or from `ocr`. `layout` picks those that belong to a grid, and `rules`
says what they mean for its reading. `captions` reads a photographed title alone, which is quicker and surer.
"""

"""The text beside a grid: its title, its written rules, and the book's number and grade for it.

A page's text is a list of `phrases`, from a PDF or from `ocr`; `captions` reads photographed titles alone, which is
quicker and surer. `layout` and `labels` pick those that belong to a grid, `surroundings` joins these steps, and
`rules` says what the text means for the grid's reading.
"""

"""The words that a roll table may use, in English, Hungarian and Norwegian, as patterns."""

TO = "to|til"
OR = "or|vagy|eller"
OR_MORE = (
    "or (?:more|higher|above|over)|and (?:up|above|over)"
    "|vagy (?:több|nagyobb|magasabb)|felett|eller (?:mer|høyere|over)|og oppover"
)
OR_LESS = (
    "or (?:less|fewer|lower|below|under)|and (?:below|under)"
    "|vagy (?:kevesebb|kisebb|alacsonyabb)|alatt|eller (?:mindre|lavere|under)"
)
ROLL = "roll|dice|die|dobás|kocka|kast|slag|terning"  # above the column of the dice
TOTAL = "total|sum|összesen|totalt"
TABLE = "táblázat"  # after a caption's number, which comes first only in Hungarian

"""The names on printed cards, in the languages where a game is played.

They are here, and not among the aliases of the rules files, because an alias is part of the stored rules: adding one
would make every built folder out of date. A card is known by an alias that only it has, which a house rule inherits.
"""

_NORDIC = {  # Swedish is in the rules files; this adds Norwegian, Danish and Finnish
    "ones": ["enere", "ettere", "1'ere", "1:or", "ykköset"],
    "twos": ["toere", "2'ere", "2:or", "kakkoset"],
    "threes": ["treere", "3'ere", "3:or", "kolmoset"],
    "fours": ["firere", "4'ere", "4:or", "neloset"],
    "fives": ["femmere", "5'ere", "5:or", "viitoset", "vitoset"],
    "sixes": ["seksere", "6'ere", "6:or", "kuutoset", "kutoset"],
    "one_pair": ["1 par", "ét par", "pari", "yksi pari"],
    "two_pairs": ["2 par", "to par", "kaksi paria"],
    "three_pairs": ["3 par", "kolme paria"],
    "three_of_a_kind": ["tre lika", "3 lika", "tre like", "3 like", "tre ens", "3 ens", "kolme samaa", "kolmoisluku"],
    "four_of_a_kind": ["fyra lika", "4 lika", "fire like", "4 like", "fire ens", "4 ens", "neljä samaa", "neloisluku"],
    "five_of_a_kind": ["fem lika", "5 lika", "fem like", "5 like", "fem ens", "5 ens", "viisi samaa"],
    "small_straight": ["lille straight", "lav straight", "lille", "lav", "liten", "pieni suora"],
    "large_straight": ["store straight", "høj straight", "stor", "høj", "iso suora", "suuri suora"],
    "full_straight": ["täyssuora"],
    "full_house": ["hus", "fullt hus", "fuldt hus", "hytte", "täyskäsi"],
    "tower": ["tårn", "torni"],
    "chance": ["sjanse", "chancen", "sattuma"],
}
_GERMAN = {
    "ones": ["1er", "nur Einser zählen"],
    "twos": ["2er", "nur Zweier zählen"],
    "threes": ["3er", "nur Dreier zählen"],
    "fours": ["4er", "nur Vierer zählen"],
    "fives": ["5er", "nur Fünfer zählen"],
    "sixes": ["6er", "nur Sechser zählen"],
    "three_of_a_kind": ["3er Pasch", "3 Pasch", "drei Gleiche"],
    "four_of_a_kind": ["4er Pasch", "4 Pasch", "vier Gleiche"],
    "full_house": ["volles Haus"],
    "small_straight": ["kl. Straße", "kleine Str.", "kl. Str."],
    "large_straight": ["gr. Straße", "große Str.", "gr. Str."],
}
_SPANISH = {
    "ones": ["unos", "uno", "ases"],
    "twos": ["doses", "dos"],
    "threes": ["treses", "tres"],
    "fours": ["cuatros", "cuatro"],
    "fives": ["cincos", "cinco"],
    "sixes": ["seises", "seis"],
}

# For an alias, the names of the boxes on any card that has it.
PRINTED_NAMES = {"ettor": _NORDIC, "kåk": _NORDIC, "dreierpasch": _GERMAN, "einser": _GERMAN, "escalera": _SPANISH}

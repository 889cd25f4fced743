"""What cards and options are worth. Whoever asks a `Valuer` need not know if the tables answer, or a network."""

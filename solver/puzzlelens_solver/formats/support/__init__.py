"""What the codecs share: decoding, limits and checks of outside values."""

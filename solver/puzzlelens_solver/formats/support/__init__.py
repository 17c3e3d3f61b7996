"""What the codecs share: limits and checks of outside values."""

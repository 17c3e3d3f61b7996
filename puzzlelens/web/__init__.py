"""The web page that `puzzlelens serve` shows. Of its routes, only `POST /api/solve` is public."""

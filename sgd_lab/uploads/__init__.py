"""A visitor's own data. It lives in their session alone: never on disk, and in no shared cache."""

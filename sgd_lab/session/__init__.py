"""All that the server holds for one visitor. Uploads are never on disk, and in no shared cache."""

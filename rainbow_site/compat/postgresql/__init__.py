"""Django's PostgreSQL backend, for a server that may hang or drop its idle connections."""

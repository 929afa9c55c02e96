"""Password hashing that holds up nothing else, whichever page asks for it."""

from django.contrib.auth.hashers import Argon2PasswordHasher, PBKDF2PasswordHasher

from accounts import password_queue


class QueuedArgon2Hasher(Argon2PasswordHasher):
    # OWASP's parameters for Argon2id. Django's own take 100 MB and eight threads.
    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        with password_queue.turn_at(password_queue.hashing):
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with password_queue.turn_at(password_queue.hashing):
            return super().verify(password, encoded)


class QueuedPBKDF2Hasher(PBKDF2PasswordHasher):
    """For the passwords that release 1.0 stored. Its `verify` comes through `encode`."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        with password_queue.turn_at(password_queue.hashing):
            return super().encode(password, salt, iterations)

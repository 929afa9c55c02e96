from games.kinds.random import queue
from games.sockets.page import PageSocket
from games.sockets.threads import in_database


class QueueSocket(PageSocket):
    """Only says that the queue has changed."""

    def subjects(self) -> list[str] | None:
        return [queue.GROUP] if self.user.is_authenticated else None

    async def disconnect(self, code: int) -> None:
        if self.groups and self.user_id:
            await in_database(queue.step_away, self.user_id)

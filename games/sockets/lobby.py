"""The sockets of a room's page and of the queue. They only say that something changed."""

from accounts.models import User
from accounts.refusals import Refused
from games.lobby import codes, door, queue
from games.play import push
from games.sockets.page import PageSocket
from games.sockets.threads import in_database


class RoomSocket(PageSocket):
    def subjects(self) -> list[str] | None:
        if not isinstance(self.user, User):
            return None
        try:
            room = codes.find(self.scope["url_route"]["kwargs"]["code"], self.user)
            door.require_welcome(room, self.user)
        except Refused:
            return None
        return [push.room_group(room.pk)]


class QueueSocket(PageSocket):
    def subjects(self) -> list[str] | None:
        return [push.QUEUE] if self.user.is_authenticated else None

    async def disconnect(self, code: int) -> None:
        if self.groups and self.visitor.user_id:
            await in_database(queue.step_away, self.visitor.user_id)

"""The socket of a room's page. It only says that something changed."""

from accounts.models import User
from accounts.refusals import Refused
from games.lobby import codes, door
from games.lobby.notices import Notices, notices_for
from games.models import Room
from games.play import push
from games.sockets.page import PageSocket
from games.sockets.threads import in_database


class RoomSocket(PageSocket):
    def subjects(self) -> list[str] | None:
        if not isinstance(self.user, User) or not self.user.nickname:
            return None
        try:
            room = codes.find(self.scope["url_route"]["kwargs"]["code"], self.user)
            door.require_welcome(room, self.user)
        except Refused:
            return None
        self.room_id = room.pk
        return [push.room_group(room.pk)]

    async def opened(self) -> None:
        """A page that names its revision fetches nothing by itself, so it is told what it has missed."""
        if "revision" in self.query:
            for event in await in_database(self._missed):
                await self.bursts.tell(event)

    def _missed(self) -> list[str]:
        assert isinstance(self.user, User)
        revision = Room.objects.filter(pk=self.room_id).values_list("revision", flat=True).first()
        room = "people" if self.query["revision"] == str(revision) else "changed"
        return [room] if notices_for(self.user) == Notices() else [room, "notices"]

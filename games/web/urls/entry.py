from django.urls import path

from games.web import room_entry

urlpatterns = [
    path("rooms/new/", room_entry.create, name="create_room"),
    path("rooms/join/", room_entry.join, name="join_room"),
]

from django.urls import path

from games.web import kept_rooms, organiser, rooms, screens

urlpatterns = [
    path("r/<str:code>/", rooms.room_page, name="room"),
    path("r/<str:code>/do/", rooms.act, name="room_act"),
    path("r/<str:code>/controls/", rooms.host_controls, name="host_controls"),
    path("r/<str:code>/scores/", kept_rooms.page, name="kept_room"),
    path("r/<str:code>/scores/do/", kept_rooms.act, name="kept_room_act"),
    path("rooms/game-night/", screens.game_night, name="game_night"),
    path("screen/<slug:token>/", screens.screen, name="screen"),
    path("screen/<slug:token>/run/", organiser.organise, name="organise"),
]

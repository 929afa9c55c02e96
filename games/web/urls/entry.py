from django.urls import path

from games.web import guests, room_entry

urlpatterns = [
    path("rooms/new/", room_entry.create, name="create_room"),
    path("rooms/join/", room_entry.join, name="join_room"),
    path("r/<str:code>/name/", guests.name_page, name="guest_name"),
    path("r/<str:code>/give-back/", guests.judge_claim, name="judge_claim"),
    path("guest/", guests.guest_settings, name="guest_settings"),
]

from django.templatetags.static import static
from django.urls import include, path
from django.views.generic import RedirectView

from games.kind import KINDS
from games.web import (
    faces,
    friends,
    highlights,
    home,
    line,
    notices,
    players,
    privacy,
    reports,
    tables,
)

game = [
    path("", tables.table_page, name="table"),
    path("move/", tables.move, name="move"),
    path("players/", tables.players, name="players_at_table"),
    path("leave/", tables.leave, name="leave"),
    path("dismiss/", tables.dismiss, name="dismiss"),
    path("rematch/", tables.rematch, name="rematch"),
    path("room/", tables.room_of, name="room_of"),
]
urlpatterns = [
    path("", home.home, name="home"),
    *(path("", include(kind.parts.urls)) for kind in KINDS.values() if kind.parts.urls),
    path("rules/", RedirectView.as_view(url="rainbow/")),
    path("rules/<slug:slug>/", home.rules, name="rules"),
    path("privacy/", privacy.privacy, name="privacy"),
    path("manifest.webmanifest", home.manifest, name="manifest"),
    path("favicon.ico", RedirectView.as_view(url=static("icons/192.png"))),
    path("g/<slug:match_id>/", include(game)),
    path("", include("games.web.urls.entry")),
    path("", include("games.web.urls.rooms")),
    path("", include("games.web.urls.replays")),
    path("highlights/<str:ticket>/", highlights.highlights_part, name="highlights"),
    path("no-socket/", line.no_socket, name="no_socket"),
    path("invites/", notices.listing, name="notices"),
    path("invites/<int:invite_id>/decline/", notices.decline, name="decline_invite"),
    path("friends/", friends.friends_page, name="friends"),
    path("friends/do/", friends.act, name="friend_act"),
    path("f/<slug:token>/", friends.friend_link, name="friend_link"),
    path("players/<int:user_id>/", players.profile, name="profile"),
    path("players/<int:user_id>/report/", reports.report, name="report"),
    path("face/", faces.choose_face, name="choose_face"),
    path("history/", players.history, name="history"),
    path("leaderboard/", players.leaderboard, name="leaderboard"),
    path("export/", players.own_data, name="export"),
]

from django.urls import path

from games.web import practice, replays, reviews, seals

urlpatterns = [
    path("g/<slug:match_id>/replay/", replays.replay_page, name="replay"),
    path("g/<slug:match_id>/review/", reviews.review_page, name="review"),
    path("g/<slug:match_id>/grade/", reviews.grade_part, name="grade"),
    path("practice/", practice.next_position, name="practice"),
    path("practice/<int:slip_id>/", practice.position_page, name="practice_position"),
    path("g/<slug:match_id>/record/", replays.record, name="record"),
    path("g/<slug:match_id>/share/", replays.share, name="share"),
    path("g/<slug:match_id>/seal/", seals.of_game, name="game_seal"),
    path("seal/", seals.explanation, name="seal"),
    path("replays/upload/", replays.upload, name="upload"),
    path("replays/<slug:upload_id>/", replays.uploaded, name="uploaded"),
]

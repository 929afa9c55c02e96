from django.urls import path

from games.web import reviews

urlpatterns = [
    path("g/<slug:match_id>/review/", reviews.review_page, name="review"),
]

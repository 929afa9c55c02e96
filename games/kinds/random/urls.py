from django.urls import path

from games.kinds.random import views

urlpatterns = [
    path("queue/", views.queue_page, name="queue"),
    path("queue/cancel/", views.cancel, name="cancel_queue"),
]

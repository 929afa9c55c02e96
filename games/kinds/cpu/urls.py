from django.urls import path

from games.kinds.cpu import views

urlpatterns = [path("play/<slug:slug>/", views.play, name="play")]
